/* Looks ahead by running the real resolver on the world as one side believes it to be. */
#pragma once

#include "rules/core/orders.h"

/*
 * The week ahead for the side whose view this is, if its units follow their standing orders as
 * changed by `orders`, which may be nullptr. The enemy stays where it was last seen. With `orders`,
 * it is good only for their seat: see vicinity.h.
 */
Forecast forecast_make(Arena *arena, const View *view, const Orders *orders, Pathfinder *paths);

/* The same with `changes`, a list of Directives, on top, and with no advice: for trying advice out.
 */
Forecast forecast_try(Arena *arena, const View *view, const Orders *orders, GPtrArray *changes,
                      Pathfinder *paths);

/* A unit's track in one side's forecast, or nullptr. */
Track *forecast_track(const Forecast *forecast, int serial);
