/*
 * Simple combat: one unit picks one enemy, and destroys or captures it. All the blows of a phase
 * fall together, so a unit that is destroyed stays on the map, and may strike back, until the end.
 */
#pragma once

#include "rules/core/day.h"

/* How much the attacker wants this enemy: lower is sooner, and NONE is not at all. */
typedef int (*TargetRank)(const Unit *attacker, const Unit *enemy);

/*
 * The enemy within `range` king's moves of `centre` that ranks first; of equals the nearest, and
 * then the first in reading order. Those already destroyed are passed over. nullptr if there is
 * none.
 */
Unit *combat_target(const Day *day, const Unit *attacker, Square centre, int range,
                    TargetRank rank);

/* Whether a unit stands in a town or on difficult ground. */
bool combat_in_cover(const Day *day, const Unit *unit);

/* Makes it public, once a square a day, that the attacker's side has done harm there. */
void combat_make_news(Day *day, const Unit *attacker, const Unit *target);

/* Marks a unit as destroyed, and counts its strength as lost. `attacker` may be nullptr. */
void combat_destroy(Day *day, const Unit *attacker, Unit *target, int cause);

/* Takes the destroyed off the map, in sight of whoever destroyed them. It ends a phase of blows. */
void combat_clear_the_field(Day *day);

/*
 * Hands a unit and all that it carries to the captor's seat. The result is a new unit, which keeps
 * the system's own members but neither its name nor its orders.
 */
Unit *combat_seize(Day *day, const Unit *captor, Unit *prize);
