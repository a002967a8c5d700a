#include "server/campaign/history.h"

#include "rules/core/resolve.h"
#include "rules/core/snapshot.h"

/* Roughly how much larger things are in memory than they are stored. */
enum { SWELL = 8, OVERHEAD_BYTES = 24 * 1024 };

/* Which day stands changes only with a new record. */
bool history_find_day(const Visit *visit, int day, DayRecord *record, GError **error)
{
    const Campaign *campaign = visit->campaign;
    CacheKey key =
        cache_key("day %d of %" G_GINT64_FORMAT " at %d", day, campaign->id, campaign->records);
    g_autoptr(GBytes) known = cache_get(visit->service->bytes, &key);
    if (known) {
        memcpy(record, g_bytes_get_data(known, nullptr), sizeof *record);
        return true;
    }
    if (!store_find_day(visit->db, campaign->id, day, record, error))
        return false;
    known = g_bytes_new(record, sizeof *record);
    cache_put(visit->service->bytes, &key, known, sizeof *record + 2 * sizeof key);
    return true;
}

static void *damaged(const Visit *visit, const DayRecord *day, GError **error)
{
    return FAIL_NULL(error, PROBLEM_INTERNAL, "The stored day %d of %s is damaged.", day->day,
                     visit->campaign->slug);
}

World *history_world(const Visit *visit, const DayRecord *day, size_t *weight, GError **error)
{
    g_autoptr(GBytes) bytes = store_read_world(visit->db, day, error);
    if (!bytes)
        return nullptr;
    if (weight)
        *weight += OVERHEAD_BYTES + SWELL * g_bytes_get_size(bytes);
    World *world = snapshot_read_world(visit->scenario, bytes);
    return world ? world : damaged(visit, day, error);
}

static const View *read_view(const Visit *visit, const DayRecord *day, Audience audience,
                             GBytes *bytes, const View *common, size_t *weight, GError **error)
{
    *weight += OVERHEAD_BYTES + SWELL * g_bytes_get_size(bytes);
    const View *view = snapshot_read_view(visit->scenario, audience, bytes, common);
    return view ? view : damaged(visit, day, error);
}

/* The GM's is not stored, since it follows from the world and the sides' views. */
static const View *assemble_truth(const Visit *visit, const DayRecord *day, const View *common,
                                  size_t *weight, GError **error)
{
    g_autoptr(World) world = history_world(visit, day, weight, error);
    g_autoptr(GPtrArray) stored = world ? store_read_side_views(visit->db, day, error) : nullptr;
    if (!stored || stored->len != world->armies->len)
        return stored ? damaged(visit, day, error) : nullptr;
    g_autoptr(GPtrArray) sides = g_ptr_array_new_with_free_func((GDestroyNotify)view_unref);
    EACH (GBytes, bytes, stored) {
        const View *side = read_view(visit, day, (SideId)bytes_index, bytes, common, weight, error);
        if (!side)
            return nullptr;
        g_ptr_array_add(sides, (View *)side);
    }
    return resolve_gm_view(world, (const View *const *)sides->pdata);
}

static const View *load_view(Visit *visit, const DayRecord *day, Audience audience,
                             const View *common, GError **error)
{
    CacheKey key = cache_key("%" G_GINT64_FORMAT " %d", day->id, audience);
    const View *view = cache_get(visit->service->views, &key);
    if (view)
        return view;
    size_t weight = 0;
    g_autoptr(GBytes) bytes =
        audience == AUDIENCE_GM ? nullptr : store_read_view(visit->db, day, audience, error);
    if (audience == AUDIENCE_GM)
        view = assemble_truth(visit, day, common, &weight, error);
    else if (bytes)
        view = read_view(visit, day, audience, bytes, common, &weight, error);
    if (view)
        cache_put(visit->service->views, &key, view, weight);
    return view;
}

const View *history_view(Visit *visit, const DayRecord *day, Audience audience, GError **error)
{
    g_autoptr(ViewRef) common = load_view(visit, day, AUDIENCE_PUBLIC, nullptr, error);
    return common && audience != AUDIENCE_PUBLIC ? load_view(visit, day, audience, common, error)
                                                 : g_steal_pointer(&common);
}
