/* Follows the places of a unit's order from day to day, finding each leg's route when it is due. */
#pragma once

#include "rules/core/day.h"

/* The squares that the unit's order would take it through today, if nothing were in the way. */
void journey_today(Day *day, Unit *unit, Stage *stage);

/* Notes that the unit, which began the day at `from`, took the first `taken` steps of its stage. */
void journey_advance(Day *day, Unit *unit, Square from, int taken);

/* Moves a unit off its route, as a retreat or a pursuit does. */
void journey_displace(Day *day, Unit *unit, Square to);

/* The squares left to go. Legs that have no route yet count as straight lines. */
int journey_remaining(const Unit *unit);
