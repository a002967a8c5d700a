#include "rules/core/routine.h"

static bool has_role(const Scenario *scenario, const Unit *unit, VerbRole role)
{
    return unit_order(unit) && scenario->rules->verbs[unit_order(unit)->verb].role == role;
}

void routine_run_errands(Day *day, Unit *unit, void (*run)(Day *, Unit *, const Order *))
{
    while (has_role(day->scenario, unit, VERB_ERRAND)) {
        run(day, unit, unit_order(unit));
        if (!unit_order(unit)->same_day)
            return;
        plan_drop_first(&unit->plan);
    }
}

int routine_verb(const Unit *unit)
{
    return unit_order(unit) ? unit_order(unit)->verb : NONE;
}

bool routine_marches(const Scenario *scenario, const Unit *unit)
{
    return has_role(scenario, unit, VERB_MARCHES);
}

void routine_tick_off(const Scenario *scenario, Unit *unit)
{
    const Order *order = unit_order(unit);
    if (!order)
        return;
    const Verb *verb = &scenario->rules->verbs[order->verb];
    bool stands = verb->role == VERB_MARCHES ? order->place_count > 0
                                             : verb->endless && unit->plan.count == 1;
    if (stands)
        return;
    plan_drop_first(&unit->plan);
    unit->route = (Route){};
}
