/* The caretaker's judgement of the map: who is stronger where, and which town each corps wants. */
#pragma once

#include "rules/napoleonic/intelligence.h"

/* The men that an enemy corps is thought to have. */
int strategy_men_of(const Intelligence *known, const Contact *corps);

/* The men thought to be in enemy corps seen within `steps` of a square, at most `age` days ago. */
int strategy_enemy_men(const Intelligence *known, Square square, int steps, int age);

/* The men in the side's own corps within `steps` of a square. */
int strategy_own_men(const Intelligence *known, Square square, int steps);

/* For each of the army's units, in order, the town that it should take or hold, or NONE. */
const TownId *strategy_assign(const Intelligence *known, const Dice *whim);
