#include "rules/core/view.h"

Forecast forecast_blank(Arena *arena)
{
    return (Forecast){arena, arena_list(arena), arena_list(arena)};
}

View *view_blank(const Scenario *scenario, Audience audience)
{
    Arena *arena = scenario_arena_new(scenario);
    View *view = ARENA_NEW(arena, View, 1);
    *view = (View){
        .arena = arena,
        .scenario = scenario,
        .audience = audience,
        .armies = arena_list(arena),
        .events = arena_list(arena),
        .forecast = forecast_blank(arena),
    };
    return view;
}

View *view_new(const World *world, Audience audience)
{
    View *view = view_blank(world->scenario, audience);
    arena_own(view->arena, arena_ref(world->arena), (GDestroyNotify)arena_unref);
    view->day = world->day;
    view->towns = world->towns;
    view->outcome = world->outcome;
    view->news = world->news;

    if (audience == AUDIENCE_GM) {
        view->armies = world->armies;
        view->events = world->events;
    } else if (audience != AUDIENCE_PUBLIC) {
        g_ptr_array_add(view->armies, world->armies->pdata[audience]);
        if (!world->witnessed)
            return view;
        EACH (const Event, event, world->witnessed[audience])
            g_ptr_array_add(view->events, event_as_seen_by(view->arena, event, audience));
    }
    return view;
}

const View *view_ref(const View *view)
{
    arena_ref(view->arena);
    return view;
}

void view_unref(const View *view)
{
    arena_unref(view->arena);
}

const Army *view_army(const View *view, SideId side)
{
    g_assert(view->audience == side || view->audience == AUDIENCE_GM);
    return view->armies->pdata[view->audience == AUDIENCE_GM ? side : 0];
}
