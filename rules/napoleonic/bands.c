#include "rules/napoleonic/bands.h"

#include "rules/core/sighting.h"
#include "rules/napoleonic/field.h"

typedef struct {
    const Scenario *scenario;
    const TownState *towns;
    const Troops *band;
} Haunt;

bool band_block_holds(const Scenario *scenario, const Troops *band, Square square)
{
    return map_holds(&scenario->map, square) &&
           square_kings(square, band->centre) <= settings_of(scenario)->band_block;
}

static bool is_off_limits(Square square, const void *context)
{
    const Haunt *haunt = context;
    if (!band_block_holds(haunt->scenario, haunt->band, square))
        return true;
    TownId town = map_ground(&haunt->scenario->map, square)->town;
    SideId holder = town == NONE ? NONE : haunt->towns[town].side;
    return holder != NONE && holder != haunt->band->unit.army->side;
}

bool band_find_way(const Scenario *scenario, const TownState *towns, Pathfinder *paths,
                   Arena *arena, const Troops *band, Square place, Path *path)
{
    Haunt haunt = {scenario, towns, band};
    PathQuery query = {.from = band->unit.square,
                       .pace = troops_pace(scenario, &band->unit),
                       .obstacles = {is_off_limits, &haunt}};
    int slack = is_off_limits(place, &haunt) ? settings_of(scenario)->ambush_reach : 0;
    bool found = false;
    for (int down = -slack; down <= slack; down++) {
        for (int across = -slack; across <= slack; across++) {
            Path way;
            query.to = place + square_at(across, down);
            if (is_off_limits(query.to, &haunt) || !path_find(paths, &query, arena, &way))
                continue;
            if (!found || way.arrival < path->arrival)
                *path = way;
            found = true;
        }
    }
    return found;
}

static void set_out(Day *day, Unit *band, Square place)
{
    Today *today = today_of(band);
    bool found = band_find_way(day->scenario, day->world->towns, day->paths, day->scratch,
                               troops_of(band), place, &today->path);
    today->activity = found ? ACTIVITY_ERRAND : ACTIVITY_HOLD;
}

void band_start_cycle(Day *day, Unit *band, Square target, bool raid)
{
    troops_of(band)->cycle = CYCLE_PLACE;
    troops_of(band)->target = target;
    troops_of(band)->raiding = raid;
    set_out(day, band, target);
}

void band_take_up_order(Day *day, Unit *band)
{
    Troops *troops = troops_of(band);
    const Order *order = unit_order(band);
    if (troops->cycle != CYCLE_IDLE) {
        troops->today.activity = ACTIVITY_HOLD;
        if (++troops->cycle >= CYCLE_HOME)
            set_out(day, band, troops->hideout);
        return;
    }
    if (!order)
        return;
    troops->today.done = true;
    if (order->verb == VERB_AMBUSH) {
        band_start_cycle(day, band, order->places[0], false);
    } else if (order->verb == VERB_RAID) {
        band_start_cycle(day, band, day->map->towns[order->town].square, true);
    } else {
        if (order->verb == VERB_MOVE)
            troops->hideout = order->places[0];
        troops->today.done = order->verb != VERB_MOVE && band->plan.count > 1;
        set_out(day, band, troops->hideout);
    }
}

static void report_station(Day *day, const Troops *band)
{
    const Unit *unit = &band->unit;
    bool in_town = map_ground(day->map, band->target)->town != NONE;
    int slack = in_town ? settings_of(day->scenario)->ambush_reach : 0;
    EventId kind =
        square_kings(unit->square, band->target) <= slack ? EVENT_BAND_IN_PLACE : EVENT_BAND_SHORT;
    day_record(day, (Deed){kind, unit, .square = unit->square, .values = {band->target}});
}

void band_end_day(Day *day, Unit *band)
{
    Troops *troops = troops_of(band);
    const Settings *settings = settings_of(day->scenario);
    bool moving_house =
        troops->cycle == CYCLE_IDLE && unit_order(band) && unit_order(band)->verb == VERB_MOVE;
    if (moving_house)
        troops->today.done = band->square == troops->hideout || band->square == troops->today.dawn;
    if (troops->cycle == CYCLE_PLACE)
        report_station(day, troops);
    else if (band->square != troops->today.dawn && !troops->today.withdrew)
        day_record(day, (Deed){EVENT_BAND_WENT_HOME, band, .square = band->square});

    if (troops->cycle != CYCLE_IDLE && troops->cycle < CYCLE_REST) {
        supplies_eat(band->army, &band->supply, MIN(band->supply, 1));
        return;
    }
    supplies_gain(band->army, &band->supply, MAX(settings->militia_supply - band->supply, 0));
    if (troops->cycle == CYCLE_HOME + settings->band_rest_days) {
        troops->cycle = CYCLE_IDLE;
        day_record(day, (Deed){EVENT_BAND_RESTED, band, .square = band->square});
    }
}

/* Far from the enemy counts most, then rough ground, then being off the road. */
static int cover_of(const Day *day, Square square, const Unit *enemy)
{
    const Ground *ground = map_ground(day->map, square);
    return 4 * square_steps(square, enemy->square) + 2 * (ground->terrain == TERRAIN_DIFFICULT) +
           !ground->roads;
}

static bool can_hide_at(const Day *day, const Troops *band, Square square)
{
    return band_block_holds(day->scenario, band, square) && map_is_dry(day->map, square) &&
           map_ground(day->map, square)->town == NONE &&
           !field_enemy_corps_at(day, &band->unit, square);
}

static Square find_cover(const Day *day, const Troops *band, const Unit *enemy)
{
    int block = settings_of(day->scenario)->band_block;
    Square best = NONE;
    for (int down = -block; down <= block; down++) {
        for (int across = -block; across <= block; across++) {
            Square square = band->centre + square_at(across, down);
            if (can_hide_at(day, band, square) &&
                (best == NONE || cover_of(day, square, enemy) > cover_of(day, best, enemy)))
                best = square;
        }
    }
    return best;
}

bool band_slip_away(Day *day, Unit *band, const Unit *corps)
{
    Square cover = find_cover(day, troops_of(band), corps);
    if (cover == NONE)
        return false;
    day_move(day, band, cover);
    today_of(band)->withdrew = true;
    day_record(day, (Deed){EVENT_SLIPPED_AWAY, band, corps, .square = cover});
    return true;
}

bool band_take_to_country(Day *day, Unit *militia, const Unit *captor)
{
    Troops *troops = troops_of(militia);
    TownId town = map_ground(day->map, militia->square)->town;
    if (!can_hide_at(day, troops, troops->hideout))
        troops->hideout = find_cover(day, troops, captor);
    if (troops->hideout == NONE)
        return false;
    sighting_strike_off(day, captor->army, militia);
    militia->kind = GUERRILLA;
    unit_set_plan(militia, (Plan){});
    day_move(day, militia, troops->hideout);
    troops->today.withdrew = true;
    day_record(
        day, (Deed){EVENT_TURNED_GUERRILLA, militia, .square = militia->square, .values = {town}});
    return true;
}

static Unit *band_of_town(const Day *day, const Army *army, Square town)
{
    EACH_AROUND (Unit, unit, day->grid, town, settings_of(day->scenario)->band_block)
        if (unit->kind == GUERRILLA && unit->army == army && troops_of(unit)->centre == town)
            return unit;
    return nullptr;
}

void band_come_home(Day *day, const Army *army, TownId town)
{
    Square square = day->map->towns[town].square;
    for (Unit *band; (band = band_of_town(day, army, square));) {
        int hunger = settings_of(day->scenario)->militia_supply - band->supply;
        band->kind = MILITIA;
        troops_of(band)->cycle = CYCLE_IDLE;
        unit_set_plan(band, (Plan){});
        supplies_gain(band->army, &band->supply, MAX(hunger, 0));
        day_move(day, band, square);
        day_record(day, (Deed){EVENT_TURNED_MILITIA, band, .square = square});
    }
}
