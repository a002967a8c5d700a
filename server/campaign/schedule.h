/* A campaign's deadlines and time-outs, and the GM's changes to them and to its options. */
#pragma once

#include "server/campaign/visit.h"

/* The first time after `after` that the campaign's calendar has a deadline. */
Instant schedule_deadline_after(const Campaign *campaign, Instant after);

/* Sets the next usual deadline that leaves players time to order. */
void schedule_next_deadline(Campaign *campaign, Instant now);

/* Starts the time-out of the campaign's hold, if it has one. */
void schedule_time_out(Campaign *campaign, Instant now);

/* For the GM. */
bool campaign_change(Visit *visit, json_t *changes, GError **error);
