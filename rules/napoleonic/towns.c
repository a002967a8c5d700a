#include "rules/napoleonic/towns.h"

#include "rules/napoleonic/bands.h"
#include "rules/napoleonic/detach.h"

void towns_found_depot(Day *day, const Unit *founder, TownId town)
{
    day_found_depot(day, founder->army, town);
    day_record(day, (Deed){EVENT_DEPOT_FOUNDED, founder, .square = day->map->towns[town].square});
}

/* Takes away the old owner's depot. Returns the stock that the taker finds, or NONE for no depot.
 */
static int seize_stores(Day *day, const Unit *taker, TownId town)
{
    TownState *state = &day->world->towns[town];
    Square square = day->map->towns[town].square;
    Depot *depot = day_depot_at(day, square);
    if (depot) {
        int stock = day_remove_depot(day, depot);
        day_record_for(day, state->side, NONE,
                       (Deed){EVENT_DEPOT_LOST, .square = square, .values = {stock}});
        return stock;
    }
    if (state->side == NONE || doctrine_of(day->scenario, taker->army->side) != DOCTRINE_CONVOY)
        return NONE;
    if (state->plundered || doctrine_of(day->scenario, state->side) != DOCTRINE_LOCAL)
        return 0;
    state->plundered = true;
    return settings_of(day->scenario)->town_yield;
}

bool towns_take(Day *day, Unit *taker, TownId town)
{
    TownState *state = &day->world->towns[town];
    Square square = day->map->towns[town].square;
    SideId side = taker->army->side;
    if (state->side == side)
        return true;
    if (field_garrison_at(day, square, nullptr))
        return false;

    int stock = seize_stores(day, taker, town);
    day_take_town(day, town, side);
    band_come_home(day, taker->army, town);
    /* A side that lives off its towns keeps no depots, and burns the enemy's. */
    if (stock == NONE || doctrine_of(day->scenario, side) == DOCTRINE_LOCAL)
        return true;
    supplies_gain(taker->army, &day_found_depot(day, taker->army, town)->stock, stock);
    if (stock > 0)
        day_record(day, (Deed){EVENT_STOCK_TAKEN, taker, .square = square, .values = {stock}});
    return true;
}

void towns_count_garrisons(Day *day)
{
    EACH (const Army, army, day->world->armies)
        EACH (Depot, depot, army->depots)
            depot->manned = field_garrison_at(day, day->map->towns[depot->town].square, nullptr);
}

static bool refuses_garrison(const Unit *unit)
{
    const Order *order = unit_order(unit);
    return order && napoleonic_verbs[order->verb].role == VERB_MARCHES && order->flag;
}

/* Infantry that stays has the best claim to a town, then cavalry that stays, then the last by.
 */
static int claim_of(const Day *day, const TownVisit *visit)
{
    if (visit->unit->square != day->map->towns[visit->town].square)
        return 0;
    return visit->unit->kind == CAVALRY ? 1 : 2;
}

static int compare_towns(const void *a, const void *b)
{
    return (*(TownVisit *const *)a)->town - (*(TownVisit *const *)b)->town;
}

static void settle_claim(Day *day, const TownVisit *visit)
{
    Unit *taker = visit->unit;
    if (day->world->towns[visit->town].side == taker->army->side ||
        !towns_take(day, taker, visit->town))
        return;
    if (day_depot_at(day, day->map->towns[visit->town].square) && !refuses_garrison(taker))
        detach_garrison(day, taker, visit->town);
}

static void settle_claims(Day *day)
{
    GPtrArray *visits = notes_of(day)->town_visits;
    g_ptr_array_sort(visits, compare_towns);
    const TownVisit *best = nullptr;
    EACH (const TownVisit, visit, visits) {
        if (visit->unit->gone || visit->unit->kind == GUERRILLA)
            continue;
        if (best && best->town != visit->town)
            settle_claim(day, g_steal_pointer(&best));
        if (!best || claim_of(day, visit) >= claim_of(day, best))
            best = visit;
    }
    if (best)
        settle_claim(day, best);
}

/* Under the convoy doctrine every garrisoned town is a depot. */
static void open_garrison_depots(Day *day)
{
    EACH (const Unit, unit, day->units)
        if (troops_can_garrison(unit) &&
            doctrine_of(day->scenario, unit->army->side) == DOCTRINE_CONVOY &&
            field_garrison_at(day, unit->square, nullptr) == unit &&
            !day_depot_at(day, unit->square))
            towns_found_depot(day, unit, map_ground(day->map, unit->square)->town);
}

void phase_towns(Day *day)
{
    /* Those that stood still have a claim too, but lose a tie with those that came in today. */
    GPtrArray *arrivals = notes_of(day)->town_visits;
    notes_of(day)->town_visits = arena_list(day->scratch);
    EACH (Unit, unit, day->units)
        if (unit->kind != CONVOY && unit->square == today_of(unit)->dawn)
            field_note_arrival(day, unit);
    g_ptr_array_extend(notes_of(day)->town_visits, arrivals, nullptr, nullptr);

    settle_claims(day);
    open_garrison_depots(day);
    towns_count_garrisons(day);
}

/* Whether the player's orders have more for it to do after today. */
static bool has_further_orders(const Unit *convoy)
{
    const Order *order = unit_order(convoy);
    return order && (convoy->plan.count > 1 || order->verb != VERB_MOVE || order->place_count > 0);
}

void phase_unload(Day *day)
{
    EACH (Unit, convoy, day->units) {
        TownId town = map_ground(day->map, convoy->square)->town;
        if (convoy->kind != CONVOY || town == NONE || has_further_orders(convoy))
            continue;
        TownId bound = troops_of(convoy)->bound;
        Depot *depot = day_depot_at(day, convoy->square);
        if (depot && depot->army == convoy->army && (bound == town || bound == NONE)) {
            day_record(day, (Deed){EVENT_CONVOY_UNLOADED, convoy, .square = convoy->square,
                                   .values = {convoy->supply}});
            supplies_move(&convoy->supply, &depot->stock, convoy->supply);
            day_remove(day, convoy);
        } else if (bound == town) {
            day_record(day, (Deed){EVENT_CONVOY_WAITS, convoy, .square = convoy->square});
        }
    }
}
