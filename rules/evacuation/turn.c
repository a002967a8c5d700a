#include "rules/evacuation/turn.h"

#include "rules/core/advance.h"
#include "rules/core/routine.h"
#include "rules/core/verdict.h"
#include "rules/evacuation/events.h"
#include "rules/evacuation/verbs.h"

static void lend(Day *day, Unit *van, const Order *order)
{
    SeatId borrower = evacuation_borrower(day->scenario, van, order);
    if (borrower == NONE)
        return;
    van->seat = borrower;
    element_of(van)->lent = true;
    day_record(day, (Deed){EVENT_LENT, van, .square = van->square});
}

void evacuation_phase_orders(Day *day)
{
    EACH (Element, element, day->units) {
        memset(&element->today, 0, sizeof element->today);
        routine_run_errands(day, &element->unit, lend);
    }
}

static void set_off(Advance *advance, Element *element)
{
    Unit *unit = &element->unit;
    int verb = routine_verb(unit);
    bool laden = verb != VERB_MOVE && unit_stores(unit) > 0;
    bool baulks = verb == VERB_CHARGE && element->morale != STEADY;
    if (laden || baulks)
        day_record(advance->day,
                   (Deed){laden ? EVENT_LADEN : EVENT_TOO_JUMPY, unit, .square = unit->square});
    if (baulks)
        return;
    element->today.charges = verb == VERB_CHARGE && !laden;
    advance_by_order(advance, unit);
}

void evacuation_phase_move(Day *day)
{
    Advance advance = advance_open(day, MOVERS);
    EACH (Element, element, day->units)
        if (element->today.active && element->morale != SUPPRESSED &&
            routine_marches(day->scenario, &element->unit))
            set_off(&advance, element);
    advance_run(&advance);
    advance_take_towns(&advance, FIGHTERS);
}

static bool has_met_target(const Day *day, SideId side)
{
    int target = day->scenario->sides[side].traits[SIDE_TARGET];
    return target != NONE && ((const Army *)day->world->armies->pdata[side])->score >= target;
}

static Standing standing(const Day *day, SideId side, Standing by_objectives)
{
    if (day->scenario->sides[side].traits[SIDE_TARGET] == NONE)
        return by_objectives;
    return has_met_target(day, side) ? STANDING_MET : STANDING_FAILED;
}

/* What it has got away, and what it holds. */
static gint64 points(const Day *day, SideId side)
{
    const Army *army = day->world->armies->pdata[side];
    gint64 total = army->score;
    EACH (const Unit, unit, army->units)
        total += evacuation_worth(day->scenario, unit);
    return total;
}

/* A forecast has only one army, and plays on. */
static bool is_settled(const Day *day)
{
    if (world_is_imagined(day->world))
        return false;
    gint64 left = 0;
    EACH (const Army, army, day->world->armies) {
        if (has_met_target(day, army->side))
            return true;
        left += army_supplies(army);
    }
    return left == 0;
}

void evacuation_phase_end(Day *day)
{
    EACH (Element, element, day->units) {
        int verb = routine_verb(&element->unit);
        if (element->today.active || verb == VERB_HOLD || verb == VERB_AUTO || verb == VERB_LEND)
            routine_tick_off(day->scenario, &element->unit);
    }
    verdict_check(day, &(Judge){standing, points}, is_settled(day));
}
