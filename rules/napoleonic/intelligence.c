#include "rules/napoleonic/intelligence.h"

Intelligence *intelligence_new(Arena *arena, const Scenario *scenario, const TownState *towns,
                               const Army *army, int day, Pathfinder *paths)
{
    Intelligence known = {
        .arena = arena,
        .scenario = scenario,
        .map = &scenario->map,
        .settings = settings_of(scenario),
        .towns = towns,
        .army = army,
        .doctrine = doctrine_of(scenario, army->side),
        .day = day,
        .paths = paths,
        .units = grid_new(arena, army->units->len),
        .depots = grid_new(arena, army->depots->len),
        .contacts = grid_new(arena, army->contacts->len),
    };
    EACH (Unit, unit, army->units)
        grid_add(known.units, unit->square, unit);
    EACH (Depot, depot, army->depots)
        grid_add(known.depots, scenario->map.towns[depot->town].square, depot);
    EACH (Contact, contact, army->contacts)
        grid_add(known.contacts, contact->square, contact);
    return ARENA_COPY(arena, &known, 1);
}

bool intelligence_enemy_holds(const Intelligence *known, TownId town)
{
    return town != NONE && known->towns[town].side != NONE &&
           known->towns[town].side != known->army->side;
}

const Contact *intelligence_contact_near(const Intelligence *known, Kind kind, Square square,
                                         int steps, int age)
{
    const Contact *nearest = nullptr;
    EACH_AROUND (const Contact, contact, known->contacts, square, steps) {
        int distance = square_steps(contact->square, square);
        if (contact->kind == (int)kind && distance <= steps &&
            intelligence_age(known, contact) <= age &&
            (!nearest || distance < square_steps(nearest->square, square)))
            nearest = contact;
    }
    return nearest;
}

static bool holds_known_corps(Square square, const void *known)
{
    return intelligence_contact_near(known, CORPS, square, 0, 0);
}

Country intelligence_country(const Intelligence *known)
{
    return (Country){known->scenario, known->towns, known->depots, known->paths,
                     .enemy_corps = {holds_known_corps, known}};
}

int intelligence_sources(const Intelligence *known, Square from, Source sources[REACH_SQUARES_MAX])
{
    Country country = intelligence_country(known);
    return supply_sources(&country, known->army->side, from, sources);
}

Grid *intelligence_larders(const Intelligence *known)
{
    GPtrArray *towns = arena_list(known->arena);
    for (TownId town = 0; known->doctrine == DOCTRINE_LOCAL && town < known->map->town_count;
         town++)
        if (known->towns[town].side == known->army->side)
            g_ptr_array_add(towns, &known->map->towns[town]);
    EACH (const Depot, depot, known->army->depots) {
        bool refilled = known->doctrine == DOCTRINE_DETACHED ||
                        depot->town == known->scenario->sides[known->army->side].main_depot;
        if (depot->manned && (depot->stock > 0 || refilled))
            g_ptr_array_add(towns, &known->map->towns[depot->town]);
    }
    Grid *larders = grid_new(known->arena, towns->len);
    EACH (Town, town, towns)
        grid_add(larders, town->square, town);
    return larders;
}

static bool is_manned(const void *depot, const void *)
{
    return ((const Depot *)depot)->manned;
}

Depot *intelligence_nearest_depot(const Intelligence *known, Square square)
{
    return grid_nearest(known->depots, square, is_manned, nullptr);
}

static bool is_hostile(Square square, const void *context)
{
    const Intelligence *known = context;
    return intelligence_enemy_holds(known, map_ground(known->map, square)->town) ||
           holds_known_corps(square, known);
}

bool intelligence_safe_path(const Intelligence *known, Pace pace, Square from, Square to,
                            Path *path)
{
    PathQuery query = {from, to, pace, .obstacles = {is_hostile, known}};
    return !is_hostile(to, known) && path_find(known->paths, &query, known->arena, path);
}

Square intelligence_heading(const Intelligence *known, const Unit *unit, int days)
{
    Pace pace = troops_pace(known->scenario, unit);
    int steps = days * (pace.points / pace.road);
    Square at = unit->square;
    for (int i = 0; i < unit->plan.count; i++) {
        const Order *order = &unit->plan.orders[i];
        if (napoleonic_verbs[order->verb].role != VERB_MARCHES)
            continue;
        for (const Square *to = order->places; to < order->places + order->place_count; to++) {
            int leg = square_steps(at, *to);
            if (leg > steps)
                return at + square_at((square_x(*to) - square_x(at)) * steps / leg,
                                      (square_y(*to) - square_y(at)) * steps / leg);
            steps -= leg;
            at = *to;
        }
    }
    return at;
}
