/* A campaign's status and deadlines: reading them, and the GM's changes to them. */
#pragma once

#include "server/campaign/visit.h"

enum { REMINDER_HOURS_MAX = 24 };

#define SCHEDULE_FIELDS                                                                            \
    "deadline", "timezone", "quick", "private", "gm_email", "require_signatures", "reminder_hours"

/* Reads whichever of those fields are given. */
void schedule_read(Campaign *campaign, const Node *root);

/* Sets the next usual deadline that leaves players time to order. */
void schedule_next_deadline(Campaign *campaign, Instant now);

json_t *campaign_list(Service *service, GError **error);
json_t *campaign_describe(Visit *visit, GError **error);

/* For the GM. */
bool campaign_change(Visit *visit, json_t *changes, GError **error);
