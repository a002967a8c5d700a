#include "server/campaign/morning.h"

#include "rules/core/forecast.h"
#include "rules/core/resolve.h"
#include "rules/core/snapshot.h"
#include "server/record/entry.h"
#include "server/store/entries.h"

/* Roughly what a world takes in memory, for the cache. */
enum { WORLD_BYTES = 32 * 1024, UNIT_BYTES = 512 };

static World *load_evening(const Visit *visit, GError **error)
{
    int day = visit->campaign->day - 1;
    g_autoptr(GBytes) bytes = store_read_world(visit->db, visit->campaign->id, day, error);
    World *world = bytes ? snapshot_read_world(visit->scenario, bytes) : NULL;
    if (bytes && !world)
        problem_set(error, PROBLEM_INTERNAL, "The stored world of day %d is damaged.", day);
    return world;
}

World *morning_load_for_ruling(const Visit *visit, GError **error)
{
    g_autoptr(World) evening = load_evening(visit, error);
    g_autoptr(json_t) rulings =
        evening ? store_entries_of_today(visit->db, visit->campaign, ENTRY_RULING, error) : NULL;
    return rulings ? entry_apply_rulings(evening, rulings, error) : NULL;
}

World *morning_load(const Visit *visit, GError **error)
{
    const Campaign *campaign = visit->campaign;
    return campaign->amended || campaign->tabletop ? morning_load_for_ruling(visit, error)
                                                   : load_evening(visit, error);
}

static const View *amend_view(Visit *visit, const View *evening, CacheKey key, GError **error)
{
    g_autoptr(World) morning = morning_load(visit, error);
    if (!morning)
        return NULL;
    View *view = view_new(morning, evening->audience);
    arena_own(view->arena, (View *)view_ref(evening), (GDestroyNotify)view_unref);
    view->events = evening->events;
    view->news = evening->news;
    if (view->audience >= 0) {
        g_autoptr(Pathfinder) paths = pathfinder_new(&morning->scenario->map);
        view->forecast = forecast_make(view->arena, view, NULL, paths);
    }
    size_t weight = WORLD_BYTES;
    EACH (const Army, army, morning->armies)
        weight += (size_t)army->units->len * UNIT_BYTES;
    cache_put(visit->service->views, key, view, weight);
    return view;
}

const View *morning_view(Visit *visit, Audience audience, GError **error)
{
    const Campaign *campaign = visit->campaign;
    /* Stored days have the ids above zero. */
    CacheKey key = {-campaign->amended, audience};
    const View *cached = campaign->amended ? cache_get(visit->service->views, key) : NULL;
    DayRecord eve;
    if (cached || !store_find_day(visit->db, campaign->id, campaign->day - 1, &eve, error))
        return cached;
    g_autoptr(ViewRef) evening = visit_view(visit, &eve, audience, error);
    return evening && campaign->amended ? amend_view(visit, evening, key, error)
                                        : g_steal_pointer(&evening);
}
