/* The life of a guerrilla band: its block, its hideout and its cycle. */
#pragma once

#include "rules/napoleonic/phases.h"

bool band_block_holds(const Scenario *scenario, const Troops *band, Square square);

/* The way to `place` within the block, or as near as an enemy's town allows. False if none. */
bool band_find_way(const Scenario *scenario, const TownState *towns, Pathfinder *paths,
                   Arena *arena, const Troops *band, Square place, Path *path);

/* Starts the cycle against a place or, for a raid, a town's square. */
void band_start_cycle(Day *day, Unit *band, Square target, bool raid);

/* Goes on with the cycle. Only a band that has finished it turns to its next order. */
void band_take_up_order(Day *day, Unit *band);
void band_end_day(Day *day, Unit *band);

/* Moves a band, within its block, out of the way of a corps. False if there is nowhere to go. */
bool band_slip_away(Day *day, Unit *band, const Unit *corps);

/* Turns beaten militia into a band. False if it has nowhere to hide. */
bool band_take_to_country(Day *day, Unit *militia, const Unit *captor);

/* Turns the bands of a town that their side has freed back into its garrison. */
void band_come_home(Day *day, const Army *army, TownId town);
