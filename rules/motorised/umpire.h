/* Hands the turn's fire fights to the table, where a club would rather play them out. */
#pragma once

#include "rules/motorised/forces.h"

enum { TABLETOP_PLATOONS, TABLETOP_LOSSES };

extern const TabletopLoss motorised_tabletop_losses[TABLETOP_LOSSES];

/* Notes that the battalions of these two are in one fight. Fire at stores is no fight. */
void motorised_join_battle(const Element *firer, const Element *target);

/* Lists each fight, and applies the GM's result to any that has one, marking it `umpired`. */
void motorised_umpire(Day *day);
