#include "server/campaign/morning.h"

#include "rules/core/forecast.h"

#include "server/campaign/history.h"
#include "server/record/entry.h"
#include "server/store/entries.h"

static World *load_evening(const Visit *visit, size_t *weight, GError **error)
{
    DayRecord eve;
    return history_find_day(visit, visit->campaign->day - 1, &eve, error)
               ? history_world(visit, &eve, weight, error)
               : NULL;
}

static World *load_amended(const Visit *visit, size_t *weight, GError **error)
{
    g_autoptr(World) evening = load_evening(visit, weight, error);
    g_autoptr(json_t) rulings =
        evening ? store_entries_of_today(visit->db, visit->campaign, ENTRY_RULING, error) : NULL;
    return rulings ? entry_apply_rulings(evening, rulings, error) : NULL;
}

World *morning_load_for_ruling(const Visit *visit, GError **error)
{
    return load_amended(visit, NULL, error);
}

World *morning_load(const Visit *visit, GError **error)
{
    const Campaign *campaign = visit->campaign;
    return (campaign->amended || campaign->tabletop ? load_amended : load_evening)(visit, NULL,
                                                                                   error);
}

static const View *amend_view(Visit *visit, const View *evening, const CacheKey *key,
                              GError **error)
{
    size_t weight = 0;
    g_autoptr(World) morning = load_amended(visit, &weight, error);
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
    cache_put(visit->service->views, key, view, weight);
    return view;
}

const View *morning_view(Visit *visit, Audience audience, GError **error)
{
    const Campaign *campaign = visit->campaign;
    CacheKey key = cache_key("morning %" G_GINT64_FORMAT " %d", campaign->amended, audience);
    const View *cached = campaign->amended ? cache_get(visit->service->views, &key) : NULL;
    DayRecord eve;
    if (cached || !history_find_day(visit, campaign->day - 1, &eve, error))
        return cached;
    g_autoptr(ViewRef) evening = history_view(visit, &eve, audience, error);
    return evening && campaign->amended ? amend_view(visit, evening, &key, error)
                                        : g_steal_pointer(&evening);
}
