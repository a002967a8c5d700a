#include "rules/sector/turn.h"

#include "rules/core/advance.h"
#include "rules/core/routine.h"
#include "rules/core/verdict.h"
#include "rules/sector/events.h"
#include "rules/sector/verbs.h"

static void run_errand(Day *day, Unit *unit, const Order *order)
{
    Formation *formation = formation_of(unit);
    if (order->verb == VERB_PRIORITY)
        formation->priority = order->number;
    else if (formation->today.target == NONE)
        formation->today.target = order->places[0];
    else
        day_record(day, (Deed){EVENT_FIRED_ALREADY, unit, .square = order->places[0]});
}

void sector_phase_orders(Day *day)
{
    EACH (Formation, formation, day->units) {
        formation->today.target = NONE;
        formation->today.fired = false;
        formation->today.pinned = formation->suppressed;
        formation->suppressed = false;
        routine_run_errands(day, &formation->unit, run_errand);
    }
}

static void hamper(Day *day, Mover *mover)
{
    const Settings *settings = settings_of(day->scenario);
    const Formation *formation = formation_of(mover->unit);
    int points = formation->profile.move;
    if (formation->today.fired && !formation->mechanised)
        points -= settings->artillery_cost;
    int steps = formation->supplied && formation->in_command ? points : settings->hampered_move;
    if (formation->today.pinned && mover->stage.count > 0) {
        day_record(day, (Deed){EVENT_PINNED, mover->unit, .square = mover->from});
        steps = 0;
    }
    advance_limit(mover, steps, points);
}

void sector_phase_move(Day *day)
{
    Advance advance = advance_open(day, ALL_KINDS);
    EACH (Unit, unit, day->units)
        if (routine_marches(day->scenario, unit))
            hamper(day, advance_by_order(&advance, unit));
    advance_run(&advance);
    advance_take_towns(&advance, GROUND_KINDS);
}

static Standing standing(const Day *day, SideId side, Standing by_objectives)
{
    TownId capital = capital_of(day->scenario, side);
    bool fallen = capital != NONE && day->world->towns[capital].side != side;
    return fallen && settings_of(day->scenario)->capital_wins ? STANDING_BEATEN : by_objectives;
}

void sector_phase_end(Day *day)
{
    EACH (Unit, unit, day->units)
        routine_tick_off(day->scenario, unit);
    verdict_check(day, &(Judge){.standing = standing}, false);
}
