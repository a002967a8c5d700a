/* Resolving a day: in one transaction, under the campaign's lock, so exactly once. */
#pragma once

#include "server/campaign/visit.h"

/* For the GM. A day that is already resolved is left as it is, and that is no error. */
bool nightly_resolve(Visit *visit, int day, GError **error);

/* Resolves the day if no player is awaited, and says whether it did. A failure is only logged. */
bool nightly_resolve_if_all_in(Visit *visit, int day);

/*
 * Resolves one campaign whose deadline has passed, and says in `found` whether there was one. A
 * campaign whose day fails is held, so that it stops no other; an error means the database is down.
 */
bool nightly_resolve_due(Service *service, bool *found, GError **error);

/* Stores a world as a campaign's day, with every audience's view of it. */
bool nightly_store_day(Db *db, const Campaign *campaign, DayRecord *record, const World *world,
                       Pathfinder *paths, GError **error);
