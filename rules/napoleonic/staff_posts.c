/* Where staff send patrols and reserve brigades. */
#include "rules/napoleonic/staff.h"

enum { HUNTING_STEPS = 6, HUNTING_DAYS = 3, SITE_RADIUS = 3 };

static bool is_covered(const Grid *covered, Square square)
{
    return grid_first(covered, square);
}

/* The nearest place where a band was lately seen, and that no other patrol is watching. */
static Square find_haunt(const Intelligence *known, const Unit *patrol, const Grid *covered)
{
    Square best = NONE;
    EACH_AROUND (const Contact, contact, known->contacts, patrol->square, HUNTING_STEPS)
        if (contact->kind == GUERRILLA && intelligence_age(known, contact) <= HUNTING_DAYS &&
            !is_covered(covered, contact->square) &&
            (best == NONE ||
             square_steps(contact->square, patrol->square) < square_steps(best, patrol->square)))
            best = contact->square;
    return best;
}

/* The side's depots in turn, each patrol starting from a different one. */
static TownId next_depot(const Intelligence *known, const Troops *patrol)
{
    const GPtrArray *depots = known->army->depots;
    guint next = (guint)patrol->unit.serial;
    EACH (const Depot, depot, depots) {
        if (depot->town != patrol->bound)
            continue;
        if (known->map->towns[depot->town].square != patrol->unit.square)
            return depot->town;
        next = depot_index + 1;
    }
    return depots->len > 0 ? ((const Depot *)depots->pdata[next % depots->len])->town : NONE;
}

Square staff_plan_patrol(const Intelligence *known, Troops *patrol, Grid *covered)
{
    Square haunt = find_haunt(known, &patrol->unit, covered);
    patrol->bound = haunt == NONE ? next_depot(known, patrol) : NONE;
    if (haunt != NONE) {
        grid_add(covered, haunt, patrol);
        return haunt;
    }
    return patrol->bound == NONE ? patrol->unit.square : known->map->towns[patrol->bound].square;
}

static bool is_from_corps(const Unit *brigade)
{
    return army_find_unit(brigade->army, troops_of(brigade)->corps);
}

/* The brigade that is to hold a town for good: the first there that no corps wants back. */
static const Unit *keeper_of(const Intelligence *known, Square square)
{
    EACH_AT (const Unit, unit, known->units, square)
        if (troops_can_garrison(unit) && !is_from_corps(unit) && !today_of(unit)->marching)
            return unit;
    return nullptr;
}

/* The friendly town nearest a corps that is heading out of reach of every depot, or NONE. */
static TownId site_for(const Intelligence *known, const Unit *corps)
{
    Source sources[REACH_SQUARES_MAX];
    Square squares[REACH_SQUARES_MAX];
    Square heading = intelligence_heading(known, corps, 1);
    if (intelligence_sources(known, heading, sources) > 0)
        return NONE;
    int count = path_reach(known->paths, heading, SITE_RADIUS, (Obstacles){}, squares);
    for (int i = 0; i < count; i++) {
        TownId town = map_ground(known->map, squares[i])->town;
        if (town != NONE && known->towns[town].side == known->army->side)
            return grid_first(known->depots, squares[i]) ? NONE : town;
    }
    return NONE;
}

typedef struct {
    const Intelligence *known;
    Grid *spares;
    Grid *filled; /* the towns that have been given a brigade today */
    GPtrArray *postings;
} Reserves;

static void post(Reserves *reserves, Unit *brigade, TownId town)
{
    Posting posting = {brigade, town};
    g_ptr_array_add(reserves->postings, ARENA_COPY(reserves->known->arena, &posting, 1));
}

static void post_nearest_spare(Reserves *reserves, TownId town)
{
    Square square = reserves->known->map->towns[town].square;
    Unit *spare = grid_nearest(reserves->spares, square, nullptr, nullptr);
    if (!spare || is_covered(reserves->filled, square))
        return;
    grid_remove(reserves->spares, spare->square, spare);
    grid_add(reserves->filled, square, spare);
    post(reserves, spare, town);
}

GPtrArray *staff_plan_reserves(const Intelligence *known)
{
    const Army *army = known->army;
    Reserves reserves = {known, grid_new(known->arena, army->units->len),
                         grid_new(known->arena, army->depots->len), arena_list(known->arena)};
    EACH (Unit, brigade, army->units) {
        if (brigade->kind != BRIGADE || !staff_directs(brigade))
            continue;
        const Unit *keeper = grid_first(known->depots, brigade->square)
                                 ? keeper_of(known, brigade->square)
                                 : nullptr;
        if (is_from_corps(brigade) && keeper)
            post(&reserves, brigade, NONE);
        else if (!is_from_corps(brigade) && keeper != brigade)
            grid_add(reserves.spares, brigade->square, brigade);
    }
    EACH (const Depot, depot, army->depots)
        if (!keeper_of(known, known->map->towns[depot->town].square))
            post_nearest_spare(&reserves, depot->town);
    EACH (const Unit, corps, army->units) {
        TownId site =
            corps->kind == CORPS && reserves.spares->count > 0 ? site_for(known, corps) : NONE;
        if (site != NONE)
            post_nearest_spare(&reserves, site);
    }
    return reserves.postings;
}
