#include "rules/motorised/drive.h"

#include "rules/core/advance.h"
#include "rules/core/routine.h"
#include "rules/motorised/events.h"
#include "rules/motorised/stores.h"
#include "rules/motorised/verbs.h"

/* One battalion's fuel for the turn. */
typedef struct {
    Day *day;
    Element *battalion;
    Element *source; /* or nullptr */
    int dregs;       /* without a source, how many more vehicles may move; NONE until rolled */
    bool pivoted;
} Tank;

static bool may_move(Tank *tank, const Element *element)
{
    if (tank->source || !motorised_is_vehicle(element))
        return true;
    if (tank->dregs == NONE) {
        const Unit *command = &tank->battalion->unit;
        int penalty = settings_of(tank->day->scenario)->dry_penalty;
        int roll = dice_roll(tank->day->dice, "fuel %s", command->id);
        tank->dregs = MAX(roll - penalty, 0);
        day_record(tank->day, (Deed){EVENT_RUNNING_DRY, command, nullptr, command->square,
                                     .values = {roll, -penalty, tank->dregs}});
    }
    if (tank->dregs <= 0)
        return false;
    tank->dregs--;
    return true;
}

static void fuel(Tank *tank, Mover *mover)
{
    if (mover && mover->stage.count > 0 && !may_move(tank, element_of(mover->unit)))
        advance_limit(mover, 0, 0);
}

static void pivot(Tank *tank, Element *element)
{
    const Order *order = motorised_order_for(element);
    Unit *unit = &element->unit;
    if (!order || order->verb != VERB_PIVOT || !motorised_is_vehicle(element) ||
        order->places[0] == unit->square)
        return;
    int facing = square_heading(unit->square, order->places[0]);
    if (facing == element->facing || !may_move(tank, element))
        return;
    element->facing = facing;
    tank->pivoted = true;
    if (order == unit_order(unit))
        day_record(tank->day, (Deed){EVENT_PIVOTED, unit, .square = order->places[0]});
}

static bool has_no_orders(const Element *element)
{
    int verb = routine_verb(&element->unit);
    return !element->unit.gone && (verb == NONE || verb == VERB_AUTO);
}

/* A platoon that is away from its battalion comes before the battalion for what fuel there is. */
static void send_on_alone(Advance *advance, Tank *tank, Element *element, Square rally)
{
    Unit *unit = &element->unit;
    if (routine_marches(advance->day->scenario, unit)) {
        fuel(tank, advance_by_order(advance, unit));
    } else if (has_no_orders(element) && unit->square != tank->battalion->unit.square) {
        Mover *mover = advance_towards(advance, unit, rally);
        fuel(tank, mover);
        if (mover)
            mover->quiet = true;
    } else {
        pivot(tank, element);
    }
}

static void lay_out_battalion(Advance *advance, Tank *tank)
{
    Element *battalion = tank->battalion;
    Unit *command = &battalion->unit;
    Mover *leader = routine_marches(advance->day->scenario, command)
                        ? advance_by_order(advance, command)
                        : nullptr;
    bool sure = leader && (tank->source || !motorised_is_vehicle(battalion));
    EACH_FOLLOWER(element, battalion)
    if (!element->unit.gone)
        send_on_alone(advance, tank, element, sure ? advance_end(leader) : command->square);
    fuel(tank, leader);
    pivot(tank, battalion);
    if (!leader || leader->stage.count == 0)
        return;
    EACH_FOLLOWER(element, battalion)
    {
        if (!has_no_orders(element) || element->unit.square != command->square)
            continue;
        Mover *mover = advance_with(advance, &element->unit, leader);
        mover->quiet = true;
        fuel(tank, mover);
    }
}

static void note_move(const Mover *mover)
{
    Element *element = element_of(mover->unit);
    element->today.moved = mover->taken > 0;
    if (mover->taken > 0 && motorised_is_vehicle(element))
        element->facing =
            square_heading(mover->taken > 1 ? mover->stage.squares[mover->taken - 2] : mover->from,
                           mover->unit->square);
}

static void burn(const Tank *tank)
{
    Element *battalion = tank->battalion;
    bool ran = tank->pivoted || (battalion->today.moved && motorised_is_vehicle(battalion));
    EACH_FOLLOWER(element, battalion)
    ran |= element->today.moved && motorised_is_vehicle(element);
    if (!ran || !tank->source || ++battalion->burnt < settings_of(tank->day->scenario)->fuel_turns)
        return;
    /* Another battalion may have had the last of it, and then the next load pays. */
    if (tank->source->unit.stores[FUEL] == 0)
        return;
    battalion->burnt = 0;
    day_record(tank->day,
               (Deed){EVENT_FUEL_SPENT, &battalion->unit, .square = battalion->unit.square});
    motorised_spend(tank->day, battalion, tank->source, FUEL);
}

void motorised_phase_move(Day *day)
{
    Advance advance = advance_open(day, ALL_KINDS);
    GPtrArray *tanks = arena_list(day->scratch);
    EACH (Element, element, day->units) {
        if (element->unit.kind == BATTALION) {
            Tank tank = {day, element, motorised_source(day, element, FUEL), .dregs = NONE};
            lay_out_battalion(&advance, &tank);
            g_ptr_array_add(tanks, ARENA_COPY(day->scratch, &tank, 1));
        } else if ((!element->today.host || element->today.host->unit.gone) &&
                   is_among(element, TRANSPORT) && routine_marches(day->scenario, &element->unit)) {
            advance_by_order(&advance, &element->unit);
        }
    }
    advance_run(&advance);
    advance_take_towns(&advance, TROOPS);
    EACH (const Mover, mover, advance.movers)
        note_move(mover);
    EACH (const Tank, tank, tanks)
        burn(tank);
}
