/* What the handlers of web pages share. */
#pragma once

#include "server/http/routes.h"

/* Fills a template from `model`, which it takes, and from the visit. False if that is nullptr. */
bool pages_reply(Exchange *exchange, const char *page, json_t *model);

/* A page that says what went wrong, and what to do next. */
void pages_reply_problem(Exchange *exchange, Problem problem, const char *detail);

/* The route's second argument: a day, "morning", "preview", or "latest", as when there is none. */
bool pages_find_day(const Exchange *exchange, int *day, GError **error);

/* A report's page for whoever is signed in, with the day's links at `base` and what has been said
 * since. */
json_t *pages_day_model(Exchange *exchange, const char *base, const json_t *report, GError **error);

/* Each as {"id", "command"}. */
json_t *pages_list_seats(const Scenario *scenario, SeatId except);

/* Adds links to each day's page, at `base` and the day's number. */
void pages_add_days(json_t *model, const Visit *visit, const char *base, int day);

/* Adds the open day, the deadline and the status. */
void pages_add_schedule(json_t *model, const Campaign *campaign);
