#include "rules/core/day.h"

#include "rules/core/common_events.h"
#include "rules/core/sighting.h"

static void index_unit(Day *day, Unit *unit)
{
    g_ptr_array_add(day->units, unit);
    grid_add(day->grid, unit->square, unit);
}

static void index_world(Day *day)
{
    const World *world = day->world;
    guint units = world->ghosts ? world->ghosts->len : 0;
    guint depots = 0;
    EACH (const Army, army, world->armies) {
        units += army->units->len;
        depots += army->depots->len;
    }
    day->units = arena_list(day->scratch);
    day->grid = grid_new(day->scratch, units + depots);
    day->depots = grid_new(day->scratch, depots + units / 4);
    EACH (const Army, army, world->armies) {
        EACH (Unit, unit, army->units)
            index_unit(day, unit);
        EACH (Depot, depot, army->depots)
            grid_add(day->depots, day->map->towns[depot->town].square, depot);
    }
    if (!world_is_imagined(world))
        return;
    EACH (Unit, ghost, world->ghosts)
        if (!ghost->gone)
            grid_add(day->grid, ghost->square, ghost);
}

Day *day_begin(World *world, const Dice *dice, Pathfinder *paths)
{
    Arena *scratch = arena_new();
    Day *day = ARENA_NEW(scratch, Day, 1);
    *day = (Day){
        .world = world,
        .scenario = world->scenario,
        .map = &world->scenario->map,
        .dice = dice,
        .paths = paths,
        .efforts = arena_own(scratch, g_hash_table_new(nullptr, nullptr),
                             (GDestroyNotify)g_hash_table_unref),
        .scratch = scratch,
        .number = world->day + 1,

        .fallen = arena_list(scratch),
        .spotted = arena_list(scratch),
    };
    index_world(day);
    return day;
}

int *day_effort(Day *day, const Unit *unit)
{
    int *effort = g_hash_table_lookup(day->efforts, GINT_TO_POINTER(unit->seat));
    if (!effort) {
        effort = ARENA_NEW(day->scratch, int, 1);
        g_hash_table_insert(day->efforts, GINT_TO_POINTER(unit->seat), effort);
    }
    return effort;
}

void day_free(Day *day)
{
    arena_unref(day->scratch);
}

static void drop_gone(GPtrArray *units)
{
    int kept = 0;
    EACH (Unit, unit, units)
        if (!unit->gone)
            units->pdata[kept++] = unit;
    g_ptr_array_set_size(units, kept);
}

void day_drop_gone(Day *day)
{
    if (!day->thinned)
        return;
    day->thinned = false;
    drop_gone(day->units);
    EACH (Army, army, day->world->armies)
        drop_gone(army->units);
}

void day_run_phases(Day *day)
{
    const RuleSystem *rules = day->scenario->rules;
    for (day->phase = 0; day->phase < rules->phase_count; day->phase++) {
        rules->phases[day->phase].run(day);
        day_drop_gone(day);
    }
    day->world->day = day->number;
}

Unit *day_raise_unit(Day *day, Army *army, int kind, Square square)
{
    Unit *unit = world_raise_unit(day->world, army, kind, square);
    index_unit(day, unit);
    return unit;
}

void day_move(Day *day, Unit *unit, Square to)
{
    if (unit->square != to)
        grid_move(day->grid, unit->square, to, unit);
    unit->square = to;
}

void day_remove(Day *day, Unit *unit)
{
    for (int store = 0; store < STORES_MAX; store++)
        supplies_lose(unit->army, &unit->stores[store], unit->stores[store]);
    grid_remove(day->grid, unit->square, unit);
    unit->gone = true;
    day->thinned = true;
}

Depot *day_depot_at(const Day *day, Square square)
{
    return grid_first(day->depots, square);
}

Depot *day_found_depot(Day *day, Army *army, TownId town)
{
    Depot *depot = army_add_depot(day->world->arena, day->scenario, army, town);
    depot->founded = day->number;
    grid_add(day->depots, day->map->towns[town].square, depot);
    return depot;
}

int day_remove_depot(Day *day, Depot *depot)
{
    int stock = depot->stock;
    supplies_lose(depot->army, &depot->stock, stock);
    grid_remove(day->depots, day->map->towns[depot->town].square, depot);
    g_ptr_array_remove(depot->army->depots, depot);
    return stock;
}

void day_take_town(Day *day, TownId town, SideId side)
{
    SideId *holder = &day->world->towns[town].side;
    if (*holder != side)
        day_record_for(day, side, *holder,
                       (Deed){*holder == NONE ? EVENT_TOWN_OCCUPIED : EVENT_TOWN_CAPTURED,
                              .square = day->map->towns[town].square, .values = {town}});
    *holder = side;
}

void supplies_gain(Army *army, int *store, int amount)
{
    g_assert(amount >= 0);
    *store += amount;
    army->ledger.gained += amount;
}

void supplies_eat(Army *army, int *store, int amount)
{
    g_assert(amount >= 0 && amount <= *store);
    *store -= amount;
    army->ledger.eaten += amount;
}

void supplies_lose(Army *army, int *store, int amount)
{
    g_assert(amount >= 0 && amount <= *store);
    *store -= amount;
    army->ledger.lost += amount;
}

void supplies_move(int *from, int *to, int amount)
{
    g_assert(amount >= 0 && amount <= *from);
    *from -= amount;
    *to += amount;
}

void supplies_hand_over(Unit *from, Unit *to, int store, int amount)
{
    if (!unit_is_enemy(from, to)) {
        supplies_move(&from->stores[store], &to->stores[store], amount);
        return;
    }
    supplies_lose(from->army, &from->stores[store], amount);
    supplies_gain(to->army, &to->stores[store], amount);
}

static void file_event(Day *day, const Deed *deed, Party who, Party whom)
{
    World *world = day->world;
    Event *event = ARENA_NEW(world->arena, Event, 1);
    *event = (Event){deed->kind, day->number, day->phase, who, whom, deed->square, {}};
    memcpy(event->values, deed->values, sizeof event->values);
    bool is_public = day->scenario->rules->events[deed->kind].witnesses == WITNESS_ALL;
    g_ptr_array_add(is_public ? world->news : world->events, event);
}

/* A forecast keeps only the events that it warns of. */
static bool worth_recording(const Day *day, const Deed *deed)
{
    return !world_is_imagined(day->world) || day->scenario->rules->events[deed->kind].foretold;
}

void day_record(Day *day, Deed deed)
{
    if (!worth_recording(day, &deed))
        return;
    Witnesses witnesses = day->scenario->rules->events[deed.kind].witnesses;
    g_assert(witnesses != WITNESS_ALL);
    file_event(day, &deed, party_of(deed.who), deed.whom ? party_of(deed.whom) : (Party){});
    if (!deed.whom || !unit_is_enemy(deed.who, deed.whom))
        return;
    sighting_spot(day, deed.who->army, deed.whom, nullptr);
    if (witnesses == WITNESS_BOTH)
        sighting_spot(day, deed.whom->army, deed.who, nullptr);
}

void day_record_for(Day *day, SideId who, SideId whom, Deed deed)
{
    if (worth_recording(day, &deed))
        file_event(day, &deed, who == NONE ? (Party){} : party_of_side(who),
                   whom == NONE ? (Party){} : party_of_side(whom));
}
