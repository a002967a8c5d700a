#include "rules/core/vicinity.h"

#include "rules/core/forecast.h"

/* One that the side's own forecast does not track, such as a convoy, might go anywhere in reach. */
static bool comes_near(const Scenario *scenario, const Unit *unit, const Track *track,
                       Region region)
{
    if (!track) {
        Pace pace = scenario->rules->pace(scenario, unit);
        int reach = FORECAST_DAYS * pace.points / MAX(pace.road, 1);
        return region_is_near(region, unit->square, VICINITY_SQUARES + MIN(reach, MAP_SIDE_MAX));
    }
    for (int day = 0; day < track->days; day++)
        if (region_is_near(region, track->squares[day], VICINITY_SQUARES))
            return true;
    return region_is_near(region, unit->square, VICINITY_SQUARES);
}

static const View *narrow(Arena *arena, const View *view, SeatId seat, Region region)
{
    const Army *whole = view_army(view, view->audience);
    Army *army = ARENA_COPY(arena, whole, 1);
    army->units = arena_list(arena);
    army->contacts = arena_list(arena);
    EACH (Unit, unit, whole->units)
        if (unit->seat == seat ||
            comes_near(view->scenario, unit, forecast_track(&view->forecast, unit->serial), region))
            g_ptr_array_add(army->units, unit);
    EACH (Contact, contact, whole->contacts)
        if (region_is_near(region, contact->square, VICINITY_SQUARES))
            g_ptr_array_add(army->contacts, contact);
    View *part = ARENA_COPY(arena, view, 1);
    part->armies = arena_list(arena);
    g_ptr_array_add(part->armies, army);
    return part;
}

const View *vicinity_view(Arena *arena, const View *view, const Orders *orders, Pathfinder *paths)
{
    guint units = view_army(view, view->audience)->units->len;
    if (units <= VICINITY_SIDE_UNITS)
        return view;
    const View *alone = narrow(arena, view, orders->seat, REGION_NOWHERE);
    const Army *own = view_army(alone, view->audience);
    if (own->units->len > units / 2)
        return view;

    /* A side's first seat has all its garrisons, which do not count until they are given orders. */
    Region region = REGION_NOWHERE;
    EACH (const Unit, unit, own->units)
        if (view->scenario->rules->kinds[unit->kind].commanded || unit->plan.count > 0)
            region_add(&region, unit->square);
    EACH (const Directive, directive, orders->directives)
        region_add(&region, directive->serial ? army_find_unit(own, directive->serial)->square
                                              : view->scenario->map.towns[directive->town].square);
    Forecast unhindered = forecast_try(arena, alone, orders, nullptr, paths);
    EACH (const Track, track, unhindered.tracks)
        for (int day = 0; day < track->days; day++)
            region_add(&region, track->squares[day]);
    return narrow(arena, view, orders->seat, region);
}
