#include "rules/core/journey.h"

static bool add_leg(Day *day, Unit *unit, Pace pace, const Stage *so_far)
{
    const Order *order = unit_order(unit);
    Route *route = &unit->route;
    PathQuery query = {
        .from = route->legs > 0 ? order->places[route->legs - 1] : unit->square,
        .to = order->places[route->legs],
        .pace = pace,
        .spent = so_far->count > 0 ? so_far->spent[so_far->count - 1] : 0,
        .effort = day_effort(day, unit),
    };
    Path leg;
    if (!path_find(day->paths, &query, day->scratch, &leg))
        return false;
    uint8_t *steps = ARENA_NEW(day->world->arena, uint8_t, route->path.length + leg.length);
    if (route->path.length > 0)
        memcpy(steps, route->path.steps, route->path.length);
    memcpy(steps + route->path.length, leg.steps, leg.length);
    route->path = (Path){.steps = steps, .length = route->path.length + leg.length};
    route->legs++;
    return true;
}

void journey_today(Day *day, Unit *unit, Stage *stage)
{
    Pace pace = day->scenario->rules->pace(day->scenario, unit);
    do
        path_first_day(day->map, pace, unit->square, &unit->route.path, stage);
    while (stage->count == unit->route.path.length &&
           unit->route.legs < unit_order(unit)->place_count && add_leg(day, unit, pace, stage));
}

static void tick_off_place(Day *day, Order *order)
{
    if (day->scenario->rules->verbs[order->verb].role != VERB_CIRCLES) {
        order->places++;
        order->place_count--;
        return;
    }
    Square *turned = ARENA_NEW(day->world->arena, Square, order->place_count);
    for (int i = 0; i < order->place_count; i++)
        turned[i] = order->places[(i + 1) % order->place_count];
    order->places = turned;
}

void journey_advance(Day *day, Unit *unit, Square from, int taken)
{
    Order *order = unit_order(unit);
    Route *route = &unit->route;
    for (int step = 0;; step++) {
        for (; route->legs > 0 && order->places[0] == from; route->legs--)
            tick_off_place(day, order);
        if (step == taken)
            return;
        from = square_step(from, *route->path.steps++);
        route->path.length--;
        if (unit->trail)
            g_array_append_val(unit->trail, from);
    }
}

void journey_displace(Day *day, Unit *unit, Square to)
{
    day_move(day, unit, to);
    if (unit->trail)
        g_array_append_val(unit->trail, to);
    unit->route = (Route){};
    Order *order = unit_order(unit);
    if (!order || day->scenario->rules->verbs[order->verb].role != VERB_MARCHES)
        return;
    while (order->place_count > 0 && order->places[0] == to)
        tick_off_place(day, order);
}

int journey_remaining(const Unit *unit)
{
    const Order *order = unit_order(unit);
    int squares = unit->route.path.length;
    for (int leg = unit->route.legs; leg < order->place_count; leg++)
        squares +=
            square_steps(leg > 0 ? order->places[leg - 1] : unit->square, order->places[leg]);
    return squares;
}
