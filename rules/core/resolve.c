#include "rules/core/resolve.h"

#include "rules/core/forecast.h"
#include "rules/core/sighting.h"

G_DEFINE_QUARK(etape - resolve - error, resolve_error)

static void note_orders_given(World *world)
{
    EACH (const Army, army, world->armies)
        EACH (Unit, unit, army->units)
            unit->given = plan_copy(world->arena, unit->plan);
}

static bool audit(const World *world, GError **error)
{
    EACH (const Army, army, world->armies) {
        const Ledger *ledger = &army->ledger;
        gint64 due = ledger->opening + ledger->gained - ledger->eaten - ledger->lost;
        if (due == army_supplies(army))
            continue;
        g_set_error(error, RESOLVE_ERROR, 0,
                    "On day %d the supplies of side %s do not balance: the accounts say "
                    "%" G_GINT64_FORMAT " and the map has %" G_GINT64_FORMAT ".",
                    world->day, world->scenario->sides[army->side].id, due, army_supplies(army));
        return false;
    }
    return true;
}

World *resolve_day(const World *world, const GPtrArray *orders, const Dice *dice, Pathfinder *paths,
                   GError **error)
{
    g_assert(!world->outcome.over || world_is_morning(world));
    g_autoptr(World) next = world_copy(world);
    if (world_is_morning(world))
        next->engagements = arena_list(next->arena);
    else
        world_open_books(next);
    /* A ruling has ended the campaign, and nobody stirs. */
    if (world->outcome.over) {
        next->day++;
        return audit(next, error) ? g_steal_pointer(&next) : nullptr;
    }
    orders_apply(next, orders);
    note_orders_given(next);

    g_autoptr(Day) day = day_begin(next, dice, paths);
    day->verdicts = world->verdicts;
    day_run_phases(day);
    sighting_at_dusk(day);
    return audit(next, error) ? g_steal_pointer(&next) : nullptr;
}

View *resolve_side_view(const World *world, SideId side, Pathfinder *paths)
{
    View *view = view_new(world, side);
    view->forecast = forecast_make(view->arena, view, nullptr, paths);
    return view;
}

View *resolve_gm_view(const World *world, const View *const *sides)
{
    View *gm = view_new(world, AUDIENCE_GM);
    for (SideId side = 0; side < world->scenario->side_count; side++) {
        arena_own(gm->arena, arena_ref(sides[side]->arena), (GDestroyNotify)arena_unref);
        g_ptr_array_extend(gm->forecast.tracks, sides[side]->forecast.tracks, nullptr, nullptr);
        g_ptr_array_extend(gm->forecast.warnings, sides[side]->forecast.warnings, nullptr, nullptr);
    }
    return gm;
}

GPtrArray *resolve_views(const World *world, Pathfinder *paths)
{
    GPtrArray *views = g_ptr_array_new_with_free_func((GDestroyNotify)view_unref);
    for (SideId side = 0; side < world->scenario->side_count; side++)
        g_ptr_array_add(views, resolve_side_view(world, side, paths));
    g_ptr_array_insert(views, 0, resolve_gm_view(world, (const View *const *)views->pdata));
    g_ptr_array_insert(views, 0, view_new(world, AUDIENCE_PUBLIC));
    return views;
}
