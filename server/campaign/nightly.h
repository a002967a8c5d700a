/*
 * Closing a day, holding it for the table or for review, and publishing it. Each step is one
 * transaction under the campaign's lock, so a day is published exactly once.
 */
#pragma once

#include "server/campaign/visit.h"

typedef enum {
    ADVANCE_AS_USUAL,
    ADVANCE_PAST_REVIEW, /* the GM has read it, or does not mean to */
} Advance;

/* For the GM. A day that is already published is left as it is, and that is no error. */
bool nightly_resolve(Visit *visit, int day, Advance advance, GError **error);

/* Resolves the day if no player is awaited, and says whether it did. A failure is only logged. */
bool nightly_resolve_if_all_in(Visit *visit, int day);

/*
 * Deals with one campaign whose deadline or time-out has passed, and says in `found` whether there
 * was one. A campaign whose day fails is held, so that it stops no other; an error means the
 * database is down.
 */
bool nightly_resolve_due(Service *service, bool *found, GError **error);

/* Runs the open day, and holds or publishes it. The caller has the exclusive lock, and commits. */
bool nightly_advance(Visit *visit, Advance advance, GError **error);
