#include "rules/motorised/stores.h"

#include "rules/core/combat.h"
#include "rules/core/routine.h"
#include "rules/core/view.h"
#include "rules/motorised/events.h"
#include "rules/motorised/verbs.h"

static int fuel_of(const Scenario *scenario, SideId side)
{
    return given_or(scenario->sides[side].traits[SIDE_FUEL], 0);
}

bool motorised_can_use(const Scenario *scenario, const Element *stores, int load)
{
    SideId side = stores->unit.army->side;
    if (stores->origin == side || stores->unit.kind == BATTALION)
        return true;
    return load == AMMO ? settings_of(scenario)->captured_ammo
                        : fuel_of(scenario, side) == fuel_of(scenario, stores->origin);
}

/* Another battalion's pallets are its own affair. */
static bool offers(const Day *day, const Element *stores, const Element *battalion, int load)
{
    return stores->unit.stores[load] > 0 && !unit_is_enemy(&stores->unit, &battalion->unit) &&
           (stores == battalion || is_among(stores, STORES)) &&
           motorised_can_use(day->scenario, stores, load);
}

static int rank_source(const Element *stores, const Element *battalion)
{
    if (stores == battalion)
        return 0;
    if (stores->unit.kind == DUMP)
        return 3;
    return stores->battalion == battalion->unit.serial ? 1 : 2;
}

Element *motorised_source(const Day *day, const Element *battalion, int load)
{
    int distance = settings_of(day->scenario)->command_distance;
    Element *best = nullptr;
    EACH_AROUND (Element, stores, day->grid, battalion->unit.square, distance)
        if (offers(day, stores, battalion, load) && stores->today.dawn != NONE &&
            square_kings(stores->today.dawn, battalion->today.dawn) <= distance &&
            (!best || rank_source(stores, battalion) < rank_source(best, battalion)))
            best = stores;
    return best;
}

static bool is_emptied(const Element *stores)
{
    return is_among(stores, STORES) && unit_stores(&stores->unit) == 0;
}

void motorised_spend(Day *day, Element *battalion, Element *source, int load)
{
    supplies_eat(source->unit.army, &source->unit.stores[load], 1);
    if (is_among(source, TRANSPORT)) {
        Element *owner = element_of(army_find_unit(source->unit.army, source->battalion));
        (owner ? owner : battalion)->at_rear[load]++;
    }
    if (is_emptied(source))
        day_remove(day, &source->unit);
}

void motorised_lose_load(Day *day, const Unit *attacker, Element *stores)
{
    int *loads = stores->unit.stores;
    supplies_lose(stores->unit.army, &loads[loads[FUEL] > loads[AMMO] ? FUEL : AMMO], 1);
    combat_make_news(day, attacker, &stores->unit);
    if (is_emptied(stores))
        combat_destroy(day, attacker, &stores->unit, LOSS_FIRE);
}

Unit *motorised_raise_truck(Day *day, const Element *battalion, int load, Square square)
{
    const Unit *command = &battalion->unit;
    Unit *truck = day_raise_unit(day, command->army, battalion->wagons ? WAGON : TRUCK, square);
    motorised_init(truck);
    truck->seat = command->seat;
    truck->name =
        arena_printf(day->world->arena, "%s %s", command->id, load == AMMO ? "ammunition" : "fuel");
    element_of(truck)->battalion = command->serial;
    return truck;
}

void motorised_count_platoons(const Day *day)
{
    EACH (Element, element, day->units)
        element->platoons = 0;
    EACH (const Element, element, day->units) {
        Element *parent = element->today.parent;
        if (parent && is_among(element, PLATOONS) && !element->unit.gone)
            parent->platoons++;
    }
    EACH (Element, element, day->units)
        element->mustered = MAX(element->mustered, element->platoons);
}

void motorised_count_loads(const Day *day, Element *battalion)
{
    battalion->in_reach[AMMO] = battalion->in_reach[FUEL] = 0;
    EACH_AROUND (const Element, stores, day->grid, battalion->unit.square,
                 settings_of(day->scenario)->command_distance)
        for (int load = 0; load < LOADS; load++)
            if (offers(day, stores, battalion, load))
                battalion->in_reach[load] += stores->unit.stores[load];
}

typedef struct {
    const Day *day;
    const Element *battalion;
    int load;
} Errand;

static bool can_refill(const void *dump, const void *context)
{
    const Errand *errand = context;
    return !((const Unit *)dump)->gone &&
           offers(errand->day, dump, errand->battalion, errand->load);
}

static bool is_open(const Day *day, const Unit *battalion, Square baseline)
{
    const Unit *there = baseline == NONE ? nullptr : grid_first(day->grid, baseline);
    return baseline != NONE && (!there || !unit_is_enemy(battalion, there));
}

static void send_out(Day *day, Element *battalion, int load, Element *dump, Deed deed)
{
    Element *truck = element_of(motorised_raise_truck(day, battalion, load, deed.square));
    if (dump) {
        supplies_move(&dump->unit.stores[load], &truck->unit.stores[load], 1);
        truck->origin = dump->origin;
    } else {
        supplies_gain(truck->unit.army, &truck->unit.stores[load], 1);
    }
    if (dump && is_emptied(dump))
        day_remove(day, &dump->unit);
    truck->today.parent = truck->today.host = battalion;
    truck->today.next = battalion->today.next;
    battalion->today.next = truck;
    battalion->at_rear[load]--;
    day_record(day, deed);
}

/* It refills at whichever is nearer its battalion, the baseline or a dump. False if neither. */
static bool bring_back(Day *day, const Grid *dumps, Element *battalion, int load, int number)
{
    const Unit *command = &battalion->unit;
    Square baseline = side_trait(day->scenario, command, SIDE_BASELINE);
    bool open = is_open(day, command, baseline);
    Element *dump =
        grid_nearest(dumps, command->square, can_refill, &(Errand){day, battalion, load});
    if (dump && (!open || square_steps(dump->unit.square, command->square) <=
                              square_steps(baseline, command->square))) {
        send_out(day, battalion, load, dump,
                 (Deed){EVENT_TRUCK_RETURNED, command, nullptr, dump->unit.square, {load}});
        return true;
    }
    if (!open) {
        day_record(day, (Deed){EVENT_TRUCK_CUT_OFF, command, nullptr, command->square, {load}});
        return false;
    }
    int needed = side_trait(day->scenario, command, SIDE_DEPOT_ROLL);
    Deed deed = {EVENT_TRUCK_RETURNED, command, nullptr, baseline, {load}};
    if (needed != NONE) {
        int roll = dice_roll(day->dice, "depot %s %d %d", command->id, load, number);
        deed = (Deed){roll >= needed ? EVENT_TRUCK_ROLLED_BACK : EVENT_TRUCK_DELAYED,
                      command,
                      nullptr,
                      baseline,
                      {load, roll, needed}};
    }
    if (deed.kind == EVENT_TRUCK_DELAYED)
        day_record(day, deed);
    else
        send_out(day, battalion, load, nullptr, deed);
    return true;
}

void motorised_phase_return(Day *day)
{
    EACH (const Army, army, day->world->armies) {
        Grid *dumps = grid_new(day->scratch, 0);
        EACH (Unit, unit, army->units)
            if (unit->kind == DUMP)
                grid_add(dumps, unit->square, unit);
        EACH (Element, element, army->units)
            for (int load = 0; element->unit.kind == BATTALION && load < LOADS; load++)
                for (int left = element->at_rear[load];
                     left > 0 && bring_back(day, dumps, element, load, left);)
                    left--;
    }
}

static bool is_idle_beside(const Element *truck, const Element *battalion)
{
    return is_among(truck, TRANSPORT) && !truck->unit.gone && truck->unit.plan.count == 0 &&
           truck->unit.square == battalion->unit.square;
}

/* Trucks of one load and origin that stand with their battalion become one column. */
static void close_up(Day *day, const Element *battalion, int load)
{
    Element *column = nullptr;
    EACH_FOLLOWER(truck, battalion)
    if (is_idle_beside(truck, battalion) && truck->unit.stores[load] > 0 &&
        truck->origin == truck->unit.army->side &&
        (!column || truck->unit.serial < column->unit.serial))
        column = truck;
    EACH_FOLLOWER(truck, battalion)
    {
        int *loads = &truck->unit.stores[load];
        if (!is_idle_beside(truck, battalion) || *loads == 0)
            continue;
        if (truck->today.dawn != battalion->today.dawn)
            day_record(day, (Deed){EVENT_TRUCK_ARRIVED,
                                   &battalion->unit,
                                   nullptr,
                                   battalion->unit.square,
                                   {load, *loads}});
        if (!column || truck == column || truck->origin != column->origin ||
            truck->unit.kind != column->unit.kind)
            continue;
        supplies_move(loads, &column->unit.stores[load], *loads);
        day_remove(day, &truck->unit);
    }
}

static bool has_vehicles(const Element *battalion)
{
    for (const Element *element = battalion; element; element = element->today.next)
        if (!element->unit.gone && motorised_is_vehicle(element))
            return true;
    return false;
}

/* A want is told when it begins, and after that only while the orders would feel it. */
static void take_stock(Day *day, Element *battalion)
{
    const Unit *command = &battalion->unit;
    int verb = routine_verb(command);
    bool had_ammo = battalion->in_reach[AMMO] > 0;
    bool had_fuel = battalion->in_reach[FUEL] > 0;
    motorised_count_loads(day, battalion);
    if (battalion->in_reach[AMMO] == 0 && (had_ammo || verb == VERB_ATTACK || verb == VERB_SHELL))
        day_record(day, (Deed){EVENT_OUT_OF_AMMO, command, .square = command->square});
    if (battalion->in_reach[FUEL] == 0 && has_vehicles(battalion) &&
        (had_fuel || routine_marches(day->scenario, command)))
        day_record(day, (Deed){EVENT_OUT_OF_FUEL, command, .square = command->square});
}

void motorised_phase_stock(Day *day)
{
    EACH (const Element, element, day->units)
        for (int load = 0; element->unit.kind == BATTALION && load < LOADS; load++)
            close_up(day, element, load);
    EACH (Element, element, day->units)
        if (element->unit.kind == BATTALION)
            take_stock(day, element);
}

void motorised_list_fed_squares(const View *view, Pathfinder *, GArray *squares)
{
    const Scenario *scenario = view->scenario;
    Square near[AROUND_SQUARES_MAX];
    EACH (const Unit, unit, view_army(view, view->audience)->units)
        if (unit->kind == DUMP && (motorised_can_use(scenario, element_of(unit), AMMO) ||
                                   motorised_can_use(scenario, element_of(unit), FUEL)))
            g_array_append_vals(squares, near,
                                map_around(&scenario->map, unit->square,
                                           settings_of(scenario)->command_distance, near));
}
