/* Towns changing hands, and the depots in them. */
#pragma once

#include "rules/napoleonic/phases.h"

/* Gives the town, with its stock, to the unit's side. False if an enemy garrison holds it. */
bool towns_take(Day *day, Unit *taker, TownId town);

void towns_found_depot(Day *day, const Unit *founder, TownId town);

/* Works out which depots are manned. */
void towns_count_garrisons(Day *day);
