#include "rules/sector/support.h"

#include "rules/core/view.h"
#include "rules/sector/events.h"

/* What one side finds in the way of its supplies. */
typedef struct {
    const Map *map;
    const TownState *towns;
    SideId side;
    const Grid *units;    /* everyone's; or nullptr, and then */
    const Grid *contacts; /* those that the side can see */
    GHashTable *wanted;   /* the Towns that are still to be traced; any that are left are cut off */
} Roads;

/* A unit that an HQ could command. */
typedef struct {
    Formation *unit, *hq;
    int distance;
} Tie;

static bool enemy_holds(Square square, const void *context)
{
    const Roads *roads = context;
    TownId town = map_ground(roads->map, square)->town;
    if (town != NONE && roads->towns[town].side != NONE && roads->towns[town].side != roads->side)
        return true;
    if (!roads->units)
        return grid_first(roads->contacts, square);
    const Unit *unit = grid_first(roads->units, square);
    return unit && unit->army->side != roads->side;
}

static bool strike_off_city(Square square, void *context)
{
    const Roads *roads = context;
    TownId town = map_ground(roads->map, square)->town;
    if (town != NONE)
        g_hash_table_remove(roads->wanted, &roads->map->towns[town]);
    return g_hash_table_size(roads->wanted) > 0;
}

/* Follows the roads from the capital only until every wanted city has been reached. */
static void trace_roads(const Scenario *scenario, Roads *roads, Pathfinder *paths)
{
    TownId capital = capital_of(scenario, roads->side);
    if (capital != NONE && roads->towns[capital].side == roads->side &&
        g_hash_table_size(roads->wanted) > 0)
        path_follow_roads(paths, roads->map->towns[capital].square, (Obstacles){enemy_holds, roads},
                          strike_off_city, roads);
}

static const Town *own_city_at(const Roads *roads, Square square)
{
    TownId town = map_ground(roads->map, square)->town;
    bool is_city = town != NONE && roads->towns[town].side == roads->side &&
                   given_or(roads->map->towns[town].traits[TOWN_CITY], true);
    return is_city ? &roads->map->towns[town] : nullptr;
}

static void weigh_group(const Day *day, Square square)
{
    int size = 0;
    EACH_AT (const Formation, formation, day->grid, square)
        size += formation->size;
    EACH_AT (Formation, formation, day->grid, square)
        formation->today.group = size;
}

static void supply_from_logistics(const Day *day, const Unit *source)
{
    formation_of(source)->supplied = true;
    EACH_AROUND (const Unit, unit, day->grid, source->square,
                 settings_of(day->scenario)->logistics_reach)
        if (!unit_is_enemy(source, unit) &&
            formation_of(unit)->today.group <= formation_of(source)->size)
            formation_of(unit)->supplied = true;
}

static void settle_supply(const Day *day, const Army *army, Pathfinder *paths)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(nullptr, nullptr);
    Roads roads = {day->map, day->world->towns, army->side, day->grid, .wanted = wanted};
    EACH (Formation, formation, army->units) {
        formation->supplied = false;
        formation->today.group = 0;
    }
    EACH (const Unit, unit, army->units)
        if (formation_of(unit)->today.group == 0)
            weigh_group(day, unit->square);
    EACH (const Unit, unit, army->units)
        if (unit->kind == LOGISTICS)
            supply_from_logistics(day, unit);
    EACH (const Unit, unit, army->units)
        if (!formation_of(unit)->supplied && own_city_at(&roads, unit->square))
            g_hash_table_add(wanted, (Town *)own_city_at(&roads, unit->square));
    trace_roads(day->scenario, &roads, paths);
    EACH (const Unit, unit, army->units) {
        const Town *city = own_city_at(&roads, unit->square);
        formation_of(unit)->supplied |= city && !g_hash_table_contains(wanted, city);
    }
}

static int compare_ties(const void *a, const void *b)
{
    const Tie *one = a;
    const Tie *other = b;
    if (one->unit->priority != other->unit->priority)
        return one->unit->priority - other->unit->priority;
    if (one->distance != other->distance)
        return one->distance - other->distance;
    return one->unit->unit.serial - other->unit->unit.serial;
}

static void settle_command(const Day *day, const Army *army)
{
    const Settings *settings = settings_of(day->scenario);
    g_autoptr(GArray) ties = g_array_new(false, false, sizeof(Tie));
    EACH (const Unit, hq, army->units) {
        formation_of(hq)->in_command = hq->kind == HQ;
        if (hq->kind != HQ)
            continue;
        formation_of(hq)->today.room = settings->hq_multiple * formation_of(hq)->size;
        EACH_AROUND (const Unit, unit, day->grid, hq->square, settings->hq_reach) {
            Tie tie = {formation_of(unit), formation_of(hq),
                       square_kings(unit->square, hq->square)};
            if (!unit_is_enemy(hq, unit) && unit->kind != HQ)
                g_array_append_val(ties, tie);
        }
    }
    g_array_sort(ties, compare_ties);
    for (guint i = 0; i < ties->len; i++) {
        const Tie *tie = &g_array_index(ties, Tie, i);
        if (tie->unit->in_command || tie->unit->size > tie->hq->today.room)
            continue;
        tie->hq->today.room -= tie->unit->size;
        tie->unit->in_command = true;
    }
}

static bool has_hq_in_reach(const Day *day, const Unit *unit)
{
    EACH_AROUND (const Unit, other, day->grid, unit->square, settings_of(day->scenario)->hq_reach)
        if (other->kind == HQ && !unit_is_enemy(unit, other))
            return true;
    return false;
}

typedef struct {
    bool supplied, in_command;
} Support;

static void report_support(Day *day, const Unit *unit, Support before)
{
    const Formation *now = formation_of(unit);
    if (!now->supplied)
        day_record(day, (Deed){EVENT_UNSUPPLIED, unit, .square = unit->square,
                               .values = {now->today.group}});
    else if (!before.supplied)
        day_record(day, (Deed){EVENT_RESUPPLIED, unit, .square = unit->square});
    if (!now->in_command)
        day_record(day, (Deed){has_hq_in_reach(day, unit) ? EVENT_HQ_FULL : EVENT_NO_HQ, unit,
                               .square = unit->square});
    else if (!before.in_command)
        day_record(day, (Deed){EVENT_REORGANISED, unit, .square = unit->square});
}

static void settle_all(const Day *day, Pathfinder *paths)
{
    EACH (const Army, army, day->world->armies) {
        settle_supply(day, army, paths);
        settle_command(day, army);
    }
}

void sector_phase_support(Day *day)
{
    Support *before = ARENA_NEW(day->scratch, Support, day->units->len);
    EACH (const Formation, formation, day->units)
        before[formation_index] = (Support){formation->supplied, formation->in_command};
    settle_all(day, day->paths);
    EACH (const Unit, unit, day->units)
        report_support(day, unit, before[unit_index]);
}

void sector_settle(Day *day, const Node *)
{
    g_autoptr(Pathfinder) paths = pathfinder_new(day->map);
    settle_all(day, paths);
}

void sector_list_fed_squares(const View *view, Pathfinder *paths, GArray *squares)
{
    const Map *map = &view->scenario->map;
    g_autoptr(GHashTable) wanted = g_hash_table_new(nullptr, nullptr);
    g_autoptr(Arena) scratch = arena_new();
    const Army *army = view_army(view, view->audience);
    Grid *contacts = grid_new(scratch, army->contacts->len);
    EACH (Contact, contact, army->contacts)
        if (contact->day == view->day)
            grid_add(contacts, contact->square, contact);
    Roads roads = {map, view->towns, view->audience, nullptr, contacts, wanted};
    for (Town *town = map->towns; town < map->towns + map->town_count; town++)
        if (own_city_at(&roads, town->square))
            g_hash_table_add(wanted, town);
    trace_roads(view->scenario, &roads, paths);
    for (const Town *town = map->towns; town < map->towns + map->town_count; town++)
        if (own_city_at(&roads, town->square) && !g_hash_table_contains(wanted, town))
            g_array_append_val(squares, town->square);

    Square near[AROUND_SQUARES_MAX];
    EACH (const Unit, unit, army->units)
        if (unit->kind == LOGISTICS)
            g_array_append_vals(
                squares, near,
                map_around(map, unit->square, settings_of(view->scenario)->logistics_reach, near));
}
