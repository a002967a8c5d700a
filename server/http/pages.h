/* What the handlers of web pages share. */
#pragma once

#include "server/http/routes.h"

/* Fills a template from `model`, which it takes, and from the visit. False if that is NULL. */
bool pages_reply(Exchange *exchange, const char *page, json_t *model);

/* A page that says what went wrong, and what to do next. */
void pages_reply_problem(Exchange *exchange, Problem problem, const char *detail);

/* The day in the route's second argument, or if it has none, the latest. */
bool pages_find_day(const Exchange *exchange, int *day, GError **error);

/* Adds links to each day's page, at `base` and the day's number. */
void pages_add_days(json_t *model, const Visit *visit, const char *base, int day);

/* Adds the open day, the deadline and the status. */
void pages_add_schedule(json_t *model, const Campaign *campaign);
