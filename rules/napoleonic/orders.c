/* Dawn and dusk: each plan becomes the day's activity, errands are run, and what is done is
 * dropped. */
#include "rules/napoleonic/bands.h"
#include "rules/napoleonic/detach.h"
#include "rules/napoleonic/towns.h"

static void fail(Day *day, const Unit *unit, EventId why)
{
    day_record(day, (Deed){why, unit, .square = unit->square});
}

/* GARRISON and DEPOT. Under the convoy doctrine they are the same thing. */
static void hold_town(Day *day, Unit *unit, const Order *order)
{
    TownId town = map_ground(day->map, unit->square)->town;
    if (town == NONE) {
        fail(day, unit, EVENT_NOT_IN_TOWN);
        return;
    }
    if (!towns_take(day, unit, town) || !detach_garrison(day, unit, town))
        return;
    if (order->verb == VERB_DEPOT && !day_depot_at(day, unit->square))
        towns_found_depot(day, unit, town);
}

static void send_patrol(Day *day, Unit *corps, const Order *order)
{
    Order route = *order;
    route.verb = VERB_PATROL;
    route.same_day = false;
    detach_patrol(day, corps, plan_copy(day->world->arena, (Plan){&route, 1}));
}

/* Takes in the detachments on the corps' square, and calls in its patrols from elsewhere. */
static void recall(Day *day, Unit *corps)
{
    bool anyone = false;
    EACH (Unit, unit, corps->army->units) {
        bool here = unit->square == corps->square && unit->seat == corps->seat;
        bool own_patrol = unit->kind == CAVALRY && troops_of(unit)->corps == corps->serial;
        bool wanted = own_patrol || (here && (unit->kind == BRIGADE || unit->kind == CAVALRY));
        if (unit->gone || !wanted || !detach_may_leave(day, unit))
            continue;
        anyone = true;
        if (here)
            detach_merge(day, corps, unit);
        else
            unit_set_plan(unit, plan_of(day->world->arena, VERB_REJOIN, NONE));
    }
    if (!anyone)
        fail(day, corps, EVENT_NOBODY_TO_REJOIN);
}

static void run_errand(Day *day, Unit *unit, const Order *order)
{
    if (order->verb == VERB_DEPOT || order->verb == VERB_GARRISON)
        hold_town(day, unit, order);
    else if (order->verb == VERB_RECALL)
        recall(day, unit);
    else if (troops_of(unit)->cavalry.count == 0)
        fail(day, unit, EVENT_NO_CAVALRY);
    else if (order->verb == VERB_DETACH_PATROL)
        send_patrol(day, unit, order);
    else
        today_of(unit)->recce = order->places[0];
}

static bool is_errand(const Order *order)
{
    return order && napoleonic_verbs[order->verb].role == VERB_ERRAND;
}

static void run_errands(Day *day, Unit *unit)
{
    for (const Order *order; !unit->gone && is_errand(order = unit_order(unit));) {
        run_errand(day, unit, order);
        if (!order->same_day) {
            today_of(unit)->done = true;
            return;
        }
        plan_drop_first(&unit->plan);
    }
}

/* A detachment that its doctrine keeps at its post forgets the order. */
static bool kept_at_post(Day *day, Unit *unit, const Order *order)
{
    bool leaves_town =
        unit->kind == BRIGADE && (order->verb == VERB_MOVE || order->verb == VERB_REJOIN);
    bool comes_in = unit->kind == CAVALRY && order->verb == VERB_REJOIN;
    if ((!leaves_town && !comes_in) || detach_may_leave(day, unit))
        return false;
    fail(day, unit, comes_in ? EVENT_PATROL_MUST_STAY : EVENT_GARRISON_MUST_STAY);
    unit_set_plan(unit, (Plan){});
    return true;
}

static Activity activity_for(Day *day, Unit *unit, const Order *order)
{
    /* An order with no end of its own lasts one day when another follows it. */
    bool followed = unit->plan.count > 1;
    switch (order->verb) {
    case VERB_ATTACK:
        if (unit->supply > 0)
            return ACTIVITY_ATTACK;
        fail(day, unit, EVENT_TOO_HUNGRY);
        return ACTIVITY_MOVE;
    case VERB_MOVE:
        troops_of(unit)->bound = NONE;
        return ACTIVITY_MOVE;
    case VERB_CORPS_MOVE:
    case VERB_PATROL:
        return ACTIVITY_MOVE;
    case VERB_HOLD:
    case VERB_HALT:
        today_of(unit)->done = followed;
        return order->verb == VERB_HOLD ? ACTIVITY_HOLD : ACTIVITY_HALT;
    case VERB_RESUPPLY:
        return ACTIVITY_RESUPPLY;
    case VERB_REJOIN:
        return ACTIVITY_FREE;
    default:
        /* Staff must not move a detachment that has more of the player's orders to come. */
        today_of(unit)->done = true;
        return unit->kind == CORPS || !followed ? ACTIVITY_FREE : ACTIVITY_HOLD;
    }
}

static void take_up_order(Day *day, Unit *unit)
{
    const Order *order = unit_order(unit);
    if (unit->kind == GUERRILLA)
        band_take_up_order(day, unit);
    else if (order && !kept_at_post(day, unit, order))
        today_of(unit)->activity = activity_for(day, unit, order);
    today_of(unit)->marching = today_of(unit)->activity == ACTIVITY_MOVE ||
                               (unit_order(unit) && unit_order(unit)->verb == VERB_REJOIN);
}

static void send_convoys(Day *day, Depot *depot, const Order *order)
{
    int amount = depot->manned ? MIN(order->number, depot->stock) : 0;
    if (amount < order->number)
        day_record_for(day, depot->army->side, NONE,
                       (Deed){EVENT_SENT_SHORT, .square = day->map->towns[depot->town].square,
                              .values = {amount, order->number}});
    detach_convoys(day, depot, order->town, amount);
}

static void run_depot_orders(Day *day, Depot *depot)
{
    Plan *plan = &depot->plan;
    int kept = 0;
    bool today = true;
    for (int i = 0; i < plan->count; i++) {
        Order order = plan->orders[i];
        bool stands = !today || order.flag || (order.verb == VERB_HOLD && i == plan->count - 1);
        if (today && order.verb == VERB_SEND)
            send_convoys(day, depot, &order);
        today &= order.same_day;
        if (stands)
            plan->orders[kept++] = order;
    }
    plan->count = kept;
}

void phase_orders(Day *day)
{
    Notes notes = {grid_new(day->scratch, day->units->len), arena_list(day->scratch), false};
    day->notes = ARENA_COPY(day->scratch, &notes, 1);
    EACH (Unit, unit, day->units) {
        troops_begin_day(unit);
        today_of(unit)->in_contact =
            unit->kind == CORPS && field_enemy_corps_beside(day, unit, unit->square);
    }

    /* Garrisons that are leaving say so first, so that a corps does not count on them. */
    EACH (Unit, unit, day->units)
        if (unit->kind == BRIGADE && !is_errand(unit_order(unit)))
            take_up_order(day, unit);
    EACH (Unit, unit, day->units)
        run_errands(day, unit);
    EACH (Unit, unit, day->units)
        if (!unit->gone && !today_of(unit)->marching)
            take_up_order(day, unit);

    towns_count_garrisons(day);
    EACH (const Army, army, day->world->armies)
        EACH (Depot, depot, army->depots)
            run_depot_orders(day, depot);
}

static void cancel_sending_to_the_enemy(Day *day, Depot *depot)
{
    Plan *plan = &depot->plan;
    int kept = 0;
    for (int i = 0; i < plan->count; i++) {
        TownId to = plan->orders[i].town;
        SideId holder = to == NONE ? NONE : day->world->towns[to].side;
        if (holder == NONE || holder == depot->army->side)
            plan->orders[kept++] = plan->orders[i];
        else
            day_record_for(day, depot->army->side, NONE,
                           (Deed){EVENT_SEND_CANCELLED,
                                  .square = day->map->towns[depot->town].square, .values = {to}});
    }
    plan->count = kept;
}

static bool is_marching(const Unit *unit)
{
    return unit_order(unit) && napoleonic_verbs[unit_order(unit)->verb].role == VERB_MARCHES;
}

/* A march to a square where a friend has settled would never end, and the corps would never eat. */
static void end_if_as_near_as_can_be(Day *day, Unit *corps)
{
    const Today *today = today_of(corps);
    bool marched = today->activity == ACTIVITY_MOVE || today->activity == ACTIVITY_ATTACK;
    if (!marched || today->done || !is_marching(corps) || unit_order(corps)->place_count != 1)
        return;
    Square goal = unit_order(corps)->places[0];
    const Unit *ally = field_corps_at(day, goal);
    if (!ally || ally == corps || unit_is_enemy(corps, ally) || is_marching(ally) ||
        (square_steps(corps->square, goal) > 1 && !today->queued))
        return;
    day_record(day, (Deed){EVENT_CLOSED_UP, corps, ally, .square = corps->square});
    plan_drop_first(&corps->plan);
    corps->route = (Route){};
}

void phase_dusk(Day *day)
{
    EACH (const Army, army, day->world->armies)
        EACH (Depot, depot, army->depots)
            cancel_sending_to_the_enemy(day, depot);
    EACH (Unit, unit, day->units) {
        const Order *order = unit_order(unit);
        if (unit->kind == GUERRILLA)
            band_end_day(day, unit);
        if (!order)
            continue;
        bool arrived =
            napoleonic_verbs[order->verb].role == VERB_MARCHES && order->place_count == 0;
        today_of(unit)->done |= arrived;
        if (today_of(unit)->done) {
            plan_drop_first(&unit->plan);
            unit->route = (Route){};
        }
    }
    EACH (Unit, unit, day->units)
        if (unit->kind == CORPS)
            end_if_as_near_as_can_be(day, unit);
}
