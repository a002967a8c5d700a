/* Reading resolved days. They never change, so what has been read is kept for a while. */
#pragma once

#include "server/campaign/visit.h"

/* As store_find_day, of the campaign as the visit last read it. */
bool history_find_day(const Visit *visit, int day, DayRecord *record, GError **error);

/* Adds about how much memory it takes to `weight`, unless that is nullptr. */
World *history_world(const Visit *visit, const DayRecord *day, size_t *weight, GError **error);

/* A reference to what an audience was shown. */
const View *history_view(Visit *visit, const DayRecord *day, Audience audience, GError **error);
