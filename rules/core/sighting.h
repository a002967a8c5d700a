/* Turns what each side can see into its contacts. */
#pragma once

#include "rules/core/day.h"

/* Shows `observer` an enemy where it now stands, and with `facts`, unless nullptr, what it is. */
void sighting_spot(Day *day, const Army *observer, const Unit *enemy, const int *facts);

/* Shows `observer` that an enemy is no longer what it was, so that its contact is dropped. */
void sighting_strike_off(Day *day, const Army *observer, const Unit *enemy);

/* Ends a real day: everyone looks round, and the day's events go to those who witnessed them. */
void sighting_at_dusk(Day *day);

/* The first look round, before day 1. */
void sighting_at_start(World *world);
