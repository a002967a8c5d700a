#include "rules/napoleonic/supply.h"

bool supply_town_issues(const Country *country, SideId side, TownId town)
{
    if (town == NONE || country->towns[town].side != side)
        return false;
    const Depot *depot = grid_first(country->depots, country->scenario->map.towns[town].square);
    return doctrine_of(country->scenario, side) == DOCTRINE_LOCAL || (depot && depot->manned);
}

/* Whether there would be a source in reach if nothing stood in the way. Most corps have none. */
static bool has_source_near(const Country *country, SideId side, Square from, int reach)
{
    const Map *map = &country->scenario->map;
    for (int y = MAX(square_y(from) - reach, 0); y <= MIN(square_y(from) + reach, map->height - 1);
         y++) {
        int across = reach - ABS(y - square_y(from));
        int right = MIN(square_x(from) + across, map->width - 1);
        for (int x = MAX(square_x(from) - across, 0); x <= right; x++)
            if (supply_town_issues(country, side, map_ground(map, square_at(x, y))->town))
                return true;
    }
    return false;
}

int supply_sources(const Country *country, SideId side, Square from,
                   Source sources[REACH_SQUARES_MAX])
{
    const Scenario *scenario = country->scenario;
    int reach = settings_of(scenario)->supply_reach;
    if (!has_source_near(country, side, from, reach))
        return 0;
    Square squares[REACH_SQUARES_MAX];
    int reached = path_reach(country->paths, from, reach, country->enemy_corps, squares);
    int count = 0;
    for (int i = 0; i < reached; i++) {
        TownId town = map_ground(&scenario->map, squares[i])->town;
        if (supply_town_issues(country, side, town))
            sources[count++] = (Source){town, grid_first(country->depots, squares[i])};
    }
    return count;
}

Depot *supply_main_depot(const Scenario *scenario, const Army *army)
{
    EACH (Depot, depot, army->depots)
        if (depot->town == scenario->sides[army->side].main_depot)
            return depot;
    return nullptr;
}

int supply_shortfall(const Scenario *scenario, const Army *army)
{
    gint64 held = 0;
    EACH (const Unit, unit, army->units)
        if (unit->kind == CORPS || unit->kind == CONVOY)
            held += unit->supply;
    EACH (const Depot, depot, army->depots)
        held += depot->stock;
    return (int)MAX(settings_of(scenario)->reserve_total - held, 0);
}

static void record_supplies(Day *day, const Army *army, EventId kind, int amount)
{
    TownId main_depot = day->scenario->sides[army->side].main_depot;
    day_record_for(day, army->side, NONE,
                   (Deed){kind, .square = day->map->towns[main_depot].square, .values = {amount}});
}

static void release(Day *day, Army *army, int amount, EventId kind)
{
    Depot *main_depot = supply_main_depot(day->scenario, army);
    amount = MIN(amount, army->reserve);
    if (amount == 0)
        return;
    if (main_depot)
        supplies_move(&army->reserve, &main_depot->stock, amount);
    else
        supplies_lose(army, &army->reserve, amount);
    record_supplies(day, army, main_depot ? kind : EVENT_RELEASE_LOST, amount);
    if (army->reserve == 0) {
        notes_of(day)->reserve_empty = true;
        if (day->number < day->scenario->days)
            record_supplies(day, army, EVENT_RESERVE_EMPTY, 0);
    }
}

void supply_make_good(Day *day, Army *army, int amount)
{
    release(day, army, amount, EVENT_MADE_GOOD);
}

/* Gathers at most `wanted` over all the depots, and returns how much of it is still wanted. */
static int gather(Day *day, Army *army, int wanted)
{
    EACH (Depot, depot, army->depots) {
        if (!depot->manned || depot->founded == day->number)
            continue;
        int amount = MIN(settings_of(day->scenario)->depot_gathers, wanted);
        supplies_gain(army, &depot->stock, amount);
        wanted -= amount;
    }
    return wanted;
}

static void top_up(Day *day, Army *army)
{
    int shortfall = gather(day, army, supply_shortfall(day->scenario, army));
    Depot *main_depot = supply_main_depot(day->scenario, army);
    if (shortfall == 0 || !main_depot)
        return;
    supplies_gain(army, &main_depot->stock, shortfall);
    record_supplies(day, army, EVENT_TOPPED_UP, shortfall);
}

void phase_eat(Day *day)
{
    EACH (Unit, unit, day->units)
        if (unit->kind == CORPS && unit->supply > 0)
            supplies_eat(unit->army, &unit->supply, 1);
}

void phase_gather(Day *day)
{
    EACH (Army, army, day->world->armies) {
        switch (doctrine_of(day->scenario, army->side)) {
        case DOCTRINE_DETACHED:
            gather(day, army, G_MAXINT);
            break;
        case DOCTRINE_RESERVE:
            top_up(day, army);
            break;
        case DOCTRINE_CONVOY:
            release(day, army, settings_of(day->scenario)->convoy_release, EVENT_RELEASED);
            break;
        case DOCTRINE_LOCAL:
            break;
        }
    }
}
