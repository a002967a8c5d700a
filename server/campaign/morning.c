#include "server/campaign/morning.h"

#include "rules/core/forecast.h"
#include "rules/core/ruling.h"
#include "server/campaign/history.h"
#include "server/record/entry.h"
#include "server/store/entries.h"

/* Roughly what a world takes in memory. */
static size_t weigh(const World *world)
{
    enum { OVERHEAD_BYTES = 24 * 1024, ITEM_BYTES = 384 };
    size_t items = 0;
    EACH (const Army, army, world->armies)
        items += army->units->len + army->contacts->len / 4;
    return OVERHEAD_BYTES + items * ITEM_BYTES;
}

/* Key n stands for the morning after the first n rulings, and follows from what they say. */
static CacheKey *list_keys(const DayRecord *eve, const json_t *rulings)
{
    CacheKey *keys = g_new(CacheKey, json_array_size(rulings) + 1);
    keys[0] = cache_key("%" G_GINT64_FORMAT, eve->id);
    for (size_t i = 0; i < json_array_size(rulings); i++) {
        g_autoptr(json_t) step = json_pack("[s O*]", keys[i].text,
                                           json_object_get(json_array_get(rulings, i), "changes"));
        keys[i + 1] = cache_key("%s", digest_hex(digest_json(step)).text);
    }
    return keys;
}

/* Goes on from the latest morning that is remembered, so that each ruling is applied only once. */
static World *load_amended(const Visit *visit, GError **error)
{
    DayRecord eve;
    g_autoptr(json_t) rulings =
        history_find_day(visit, visit->campaign->day - 1, &eve, error)
            ? store_entries_of_today(visit->db, visit->campaign, ENTRY_RULING, error)
            : nullptr;
    if (!rulings)
        return nullptr;
    Cache *mornings = visit->service->mornings;
    g_autofree CacheKey *keys = list_keys(&eve, rulings);
    size_t count = json_array_size(rulings);
    size_t applied = count;
    g_autoptr(World) earlier = nullptr;
    while (applied > 0 && !(earlier = cache_get(mornings, &keys[applied])))
        applied--;
    if (earlier && applied == count)
        return g_steal_pointer(&earlier);
    if (!earlier)
        earlier = history_world(visit, &eve, nullptr, error);
    World *morning = earlier ? entry_apply_rulings(earlier, rulings, applied, error) : nullptr;
    if (morning && count > 0) {
        cache_put(mornings, &keys[count], morning, weigh(morning));
        [[maybe_unused]] g_autoptr(World) outdated = cache_take(mornings, &keys[applied]);
    }
    return morning;
}

World *morning_load_for_ruling(const Visit *visit, GError **error)
{
    g_autoptr(World) shared = load_amended(visit, error);
    return shared ? ruling_open_morning(shared) : nullptr;
}

World *morning_load(const Visit *visit, GError **error)
{
    if (visit->campaign->amended || visit->campaign->tabletop)
        return load_amended(visit, error);
    DayRecord eve;
    return history_find_day(visit, visit->campaign->day - 1, &eve, error)
               ? history_world(visit, &eve, nullptr, error)
               : nullptr;
}

static const View *amend_view(Visit *visit, const View *evening, const CacheKey *key,
                              GError **error)
{
    g_autoptr(World) morning = load_amended(visit, error);
    if (!morning)
        return nullptr;
    View *view = view_new(morning, evening->audience);
    arena_own(view->arena, (View *)view_ref(evening), (GDestroyNotify)view_unref);
    view->events = evening->events;
    view->news = evening->news;
    if (view->audience >= 0) {
        g_autoptr(Pathfinder) paths = pathfinder_new(&morning->scenario->map);
        view->forecast = forecast_make(view->arena, view, nullptr, paths);
    }
    cache_put(visit->service->views, key, view, weigh(morning));
    return view;
}

const View *morning_view(Visit *visit, Audience audience, GError **error)
{
    const Campaign *campaign = visit->campaign;
    CacheKey key = cache_key("morning %" G_GINT64_FORMAT " %d", campaign->amended, audience);
    const View *cached = campaign->amended ? cache_get(visit->service->views, &key) : nullptr;
    DayRecord eve;
    if (cached || !history_find_day(visit, campaign->day - 1, &eve, error))
        return cached;
    g_autoptr(ViewRef) evening = history_view(visit, &eve, audience, error);
    return evening && campaign->amended ? amend_view(visit, evening, &key, error)
                                        : g_steal_pointer(&evening);
}
