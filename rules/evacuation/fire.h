/* Fire, and what losing men does to the rest. */
#pragma once

#include "rules/evacuation/forces.h"

/* What an element adds to its die, in fire and in melee. */
int evacuation_bonus(const Scenario *scenario, const Unit *unit);

/* Takes men from a unit, which falls at the end of the phase if that was all it had. */
int evacuation_kill(Day *day, const Unit *attacker, Unit *unit, int men, int cause);

/* Ends a phase of blows: the fallen leave their loads, and those who lost men test their nerve. */
void evacuation_count_the_cost(Day *day);

/* Those with the order FIRE. */
void evacuation_phase_aimed_fire(Day *day);

/* Those that walked, and those with no orders for which a card is left. */
void evacuation_phase_fire_at_will(Day *day);

void evacuation_phase_rally(Day *day);
