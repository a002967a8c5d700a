/* The morning of the open day: the last evening, as the day's rulings have changed it. */
#pragma once

#include "server/campaign/visit.h"

/* As it is to be resolved. On a day with no rulings and no tabletop, that is the last evening
 * itself. It may be shared, so it must not be changed. */
World *morning_load(const Visit *visit, GError **error);

/* A copy of it, ready for one more ruling. */
World *morning_load_for_ruling(const Visit *visit, GError **error);

/* A reference to what an audience knows this morning, with the last evening's events. */
const View *morning_view(Visit *visit, Audience audience, GError **error);
