/*
 * How long the march is between many squares and the nearest of many others. It spreads from the
 * sources only as far as the questions need. Nothing bars the way and no points are lost at
 * nightfall, so a real march is never quicker.
 */
#pragma once

#include "rules/core/map.h"

typedef struct Travel Travel;

typedef enum { TRAVEL_FROM_SOURCES, TRAVEL_TO_SOURCES } TravelWay;

/* In all its surveys together it visits at most `budget` squares. */
Travel *travel_new(Arena *arena, const Map *map, int budget);

/* Starts a survey. `sources` is of Squares. */
void travel_begin(Travel *travel, Pace pace, TravelWay way, const GArray *sources);

/* The fewest days, or NONE if there is no way. Once the budget is spent, it answers 0. */
int travel_days(Travel *travel, Square square);

bool travel_is_spent(const Travel *travel);
