#include "rules/napoleonic/field.h"

#include "rules/core/journey.h"
#include "rules/napoleonic/bands.h"

/* A retreat reckons with the enemy corps that are this near. */
enum { THREAT_RADIUS = 2 };

Unit *field_corps_at(const Day *day, Square square)
{
    EACH_AT (Unit, unit, day->grid, square)
        if (unit->kind == CORPS)
            return unit;
    return nullptr;
}

Unit *field_enemy_corps_at(const Day *day, const Unit *unit, Square square)
{
    EACH_AT (Unit, other, day->grid, square)
        if (other->kind == CORPS && unit_is_enemy(unit, other))
            return other;
    return nullptr;
}

Unit *field_enemy_corps_beside(const Day *day, const Unit *unit, Square square)
{
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        Unit *enemy = field_enemy_corps_at(day, unit, square_step(square, direction));
        if (enemy)
            return enemy;
    }
    return nullptr;
}

Unit *field_garrison_at(const Day *day, Square square, const Unit *except)
{
    TownId town = map_ground(day->map, square)->town;
    if (town == NONE)
        return nullptr;
    EACH_AT (Unit, unit, day->grid, square)
        if (unit != except && troops_can_garrison(unit) && !today_of(unit)->marching &&
            unit->army->side == day->world->towns[town].side)
            return unit;
    return nullptr;
}

Unit *field_enemy_garrison_at(const Day *day, const Unit *unit, Square square)
{
    Unit *garrison = field_garrison_at(day, square, nullptr);
    return garrison && unit_is_enemy(unit, garrison) ? garrison : nullptr;
}

void field_note_arrival(Day *day, Unit *unit)
{
    TownVisit visit = {map_ground(day->map, unit->square)->town, unit};
    if (unit->kind == CONVOY)
        grid_add(notes_of(day)->convoy_tracks, unit->square, unit);
    else if (visit.town != NONE && unit->kind != GUERRILLA)
        g_ptr_array_add(notes_of(day)->town_visits, ARENA_COPY(day->scratch, &visit, 1));
}

void field_surrender(Day *day, Unit *unit, const Unit *captor)
{
    unit->army->losses[LOSS_SURRENDER] += troops_men(day->scenario, unit);
    day_remove(day, unit);
    day_record(day, (Deed){EVENT_SURRENDERED, unit, captor, .square = unit->square});
}

static bool holds_supplies(const void *depot, const void *army)
{
    return ((const Depot *)depot)->army == army && ((const Depot *)depot)->manned;
}

static int steps_to_supply(const Day *day, const Unit *unit, Square square)
{
    int nearest = G_MAXINT;
    if (doctrine_of(day->scenario, unit->army->side) == DOCTRINE_LOCAL) {
        for (TownId town = 0; town < day->map->town_count; town++)
            if (day->world->towns[town].side == unit->army->side)
                nearest = MIN(nearest, square_steps(square, day->map->towns[town].square));
        return nearest;
    }
    const Depot *depot = grid_nearest(day->depots, square, holds_supplies, unit->army);
    return depot ? square_steps(square, day->map->towns[depot->town].square) : nearest;
}

/* How good a square is to fall back to. The fields are in order of weight; more is better. */
typedef struct {
    int from_enemy, near_supply, straight_back;
} Safety;

static Safety safety_of(const Day *day, const Unit *unit, const Unit *enemy, Square square)
{
    Safety safety = {square_steps(square, enemy->square), -steps_to_supply(day, unit, square),
                     square_kings(square, today_of(enemy)->dawn)};
    EACH_AROUND (const Unit, other, day->grid, unit->square, THREAT_RADIUS)
        if (other->kind == CORPS && unit_is_enemy(unit, other))
            safety.from_enemy = MIN(safety.from_enemy, square_steps(square, other->square));
    return safety;
}

static bool safer(Safety a, Safety b)
{
    if (a.from_enemy != b.from_enemy)
        return a.from_enemy > b.from_enemy;
    return a.near_supply != b.near_supply ? a.near_supply > b.near_supply
                                          : a.straight_back > b.straight_back;
}

static bool is_free_for(const Day *day, const Unit *unit, Square square)
{
    if (field_enemy_garrison_at(day, unit, square))
        return false;
    return unit->kind == CORPS ? !field_corps_at(day, square)
                               : !field_enemy_corps_at(day, unit, square);
}

static bool withdraw(Day *day, Unit *unit, const Unit *enemy)
{
    Pace pace = troops_pace(day->scenario, unit);
    Square from = unit->square;
    Square best = NONE;
    Safety best_safety = {};
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        Square square = square_step(from, direction);
        if (!map_step_cost(day->map, pace, from, direction) || !is_free_for(day, unit, square))
            continue;
        Safety safety = safety_of(day, unit, enemy, square);
        if (best == NONE || safer(safety, best_safety)) {
            best = square;
            best_safety = safety;
        }
    }
    if (best == NONE)
        return false;
    today_of(unit)->withdrew = true;
    day_record(day, (Deed){EVENT_FELL_BACK, unit, enemy, best, {from}});
    journey_displace(day, unit, best);
    field_note_arrival(day, unit);
    return true;
}

/* The corps keeps what it has room for, and burns the rest. */
static void take_convoy(Day *day, Unit *corps, Unit *convoy)
{
    int load = convoy->supply;
    int room = settings_capacity(day->scenario, corps->army->side) - corps->supply;
    day_remove(day, convoy);
    supplies_gain(corps->army, &corps->supply, MIN(load, room));
    day_record(day, (Deed){EVENT_CONVOY_TAKEN, corps, convoy, corps->square, {load}});
}

static Unit *first_to_overrun(const Day *day, const Unit *corps)
{
    EACH_AT (Unit, unit, day->grid, corps->square)
        if (unit->kind != CORPS && unit_is_enemy(corps, unit))
            return unit;
    return nullptr;
}

void field_overrun(Day *day, Unit *corps)
{
    for (Unit *unit; (unit = first_to_overrun(day, corps));) {
        if (unit->kind == CONVOY) {
            take_convoy(day, corps, unit);
            continue;
        }
        bool escaped =
            unit->kind == GUERRILLA ? band_slip_away(day, unit, corps) : withdraw(day, unit, corps);
        if (!escaped)
            field_surrender(day, unit, corps);
    }
}

bool field_fall_back(Day *day, Unit *corps, const Unit *enemy)
{
    if (!withdraw(day, corps, enemy))
        return false;
    field_overrun(day, corps);
    return true;
}

void field_advance(Day *day, Unit *corps, Square square)
{
    Pace pace = troops_pace(day->scenario, corps);
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        if (square_step(corps->square, direction) == square &&
            map_step_cost(day->map, pace, corps->square, direction) &&
            is_free_for(day, corps, square)) {
            day_record(day, (Deed){EVENT_ADVANCED, corps, .square = square});
            journey_displace(day, corps, square);
            field_note_arrival(day, corps);
            field_overrun(day, corps);
            return;
        }
    }
}
