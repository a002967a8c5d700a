#include "rules/motorised/turn.h"

#include "rules/core/combat.h"
#include "rules/core/routine.h"
#include "rules/core/verdict.h"
#include "rules/motorised/events.h"
#include "rules/motorised/stores.h"
#include "rules/motorised/verbs.h"

/* A truck changes battalions. A platoon is only lent, and still counts for its own one's morale. */
static void join(Day *day, Element *element, Square square)
{
    EACH_AT (const Unit, unit, day->grid, square) {
        if (unit->kind != BATTALION || unit_is_enemy(&element->unit, unit))
            continue;
        if (is_among(element, TRANSPORT))
            element->battalion = unit->serial;
        else
            element->attached = unit->serial == element->battalion ? 0 : unit->serial;
        day_record(day, (Deed){EVENT_JOINED, &element->unit, unit, .square = square});
        return;
    }
    day_record(day, (Deed){EVENT_NOBODY_TO_JOIN, &element->unit, .square = square});
}

static void run_errand(Day *day, Unit *unit, const Order *order)
{
    Element *element = element_of(unit);
    if (order->verb == VERB_JOIN)
        join(day, element, order->places[0]);
    else if (order->verb == VERB_CEASEFIRE)
        element->fire_limit = 0;
    else
        element->fire_limit = order->number > 0 ? order->number : NONE;
}

void motorised_phase_orders(Day *day)
{
    EACH (Unit, unit, day->units)
        routine_run_errands(day, unit, run_errand);
    motorised_form_up(day);
}

static void test_morale(Day *day, Element *battalion)
{
    const Settings *settings = settings_of(day->scenario);
    Unit *command = &battalion->unit;
    bool shaken = battalion->today.lost > 0 &&
                  100 * battalion->platoons <= settings->shaken_percent * battalion->mustered;
    Deed deed = {EVENT_WIPED_OUT, command, .square = command->square};
    battalion->today.lost = 0;
    if (battalion->platoons > 0 || battalion->mustered == 0) {
        if (!shaken)
            return;
        int roll = dice_roll(day->dice, "morale %s %d", command->id, battalion->platoons);
        deed = (Deed){roll >= settings->morale ? EVENT_STOOD_FIRM : EVENT_BROKE, command, nullptr,
                      command->square, .values = {roll, settings->morale, battalion->platoons}};
    }
    day_record(day, deed);
    if (deed.kind != EVENT_STOOD_FIRM)
        combat_destroy(day, nullptr, command, LOSS_ROUT);
}

static bool is_lost(const Element *battalion)
{
    return battalion->unit.gone || battalion->unit.doomed;
}

void motorised_phase_morale(Day *day)
{
    if (world_is_imagined(day->world))
        return;
    motorised_count_platoons(day);
    EACH (Element, element, day->units)
        if (element->unit.kind == BATTALION)
            test_morale(day, element);
    EACH (Element, element, day->units) {
        if (!is_among(element, PLATOONS) || !is_lost(element->today.parent))
            continue;
        day_record(day, (Deed){EVENT_LEADERLESS, &element->unit, .square = element->unit.square});
        combat_destroy(day, nullptr, &element->unit, LOSS_ROUT);
    }
    combat_clear_the_field(day);
}

void motorised_phase_end(Day *day)
{
    EACH (Unit, unit, day->units) {
        if (routine_verb(unit) == VERB_SHELL && unit_order(unit)->number > 1)
            unit_order(unit)->number--;
        else
            routine_tick_off(day->scenario, unit);
    }
    verdict_check(day, &(Judge){}, false);
}
