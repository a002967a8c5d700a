/* A unit's way through its plan, by the roles that its verbs declare. */
#pragma once

#include "rules/core/day.h"

/* Runs the errands at the head of the plan. One with a THEN after it takes the whole day. */
void routine_run_errands(Day *day, Unit *unit, void (*run)(Day *, Unit *, const Order *));

/* The verb of the order in hand, or NONE. */
int routine_verb(const Unit *unit);

/* Whether the order in hand is a march. */
bool routine_marches(const Scenario *scenario, const Unit *unit);

/* At dusk, drops the order in hand if it is done. */
void routine_tick_off(const Scenario *scenario, Unit *unit);
