/* What follows from an evening: each audience's view, with its forecasts. A large world is shared
 * among the processors. */
#pragma once

#include "server/store/days.h"

const View *viewing_make(const World *world, Audience audience);

/*
 * Stores a world, whose snapshot is `bytes`, with the public's and each side's view of it. Sets the
 * record's day and id.
 */
bool viewing_store(Db *db, gint64 campaign, DayRecord *record, const World *world, GBytes *bytes,
                   GError **error);
