#include "server/campaign/viewing.h"

#include "rules/core/resolve.h"
#include "rules/core/snapshot.h"
#include "server/base/lock.h"
#include "server/base/parallel.h"

/* For fewer, a thread or a statement would cost more than it saves. */
enum { BATCH_UNITS = 400 };

/* Takes the views of a run of sides that starts with `first`. It may be called on any thread. */
typedef void (*ViewTaker)(const GPtrArray *views, SideId first, void *context);

typedef struct {
    const World *world;
    int batch; /* in sides */
    ViewTaker take;
    void *context;
} Viewing;

static GPtrArray *view_list(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)view_unref);
}

static void make_batches(Shares *batches, void *context)
{
    const Viewing *viewing = context;
    const Scenario *scenario = viewing->world->scenario;
    g_autoptr(Pathfinder) paths = pathfinder_new(&scenario->map);
    for (int batch = 0; parallel_take(batches, &batch);) {
        g_autoptr(GPtrArray) views = view_list();
        SideId first = batch * viewing->batch;
        for (SideId side = first; side < MIN(first + viewing->batch, scenario->side_count); side++)
            g_ptr_array_add(views, resolve_side_view(viewing->world, side, paths));
        viewing->take(views, first, viewing->context);
    }
}

static void make_side_views(const World *world, ViewTaker take, void *context)
{
    int units = 0;
    EACH (const Army, army, world->armies)
        units += (int)army->units->len;
    int sides = world->scenario->side_count;
    int batch = sides / CLAMP(units / BATCH_UNITS, 1, sides);
    parallel_run((sides + batch - 1) / batch, make_batches,
                 &(Viewing){world, batch, take, context});
}

static void keep_views(const GPtrArray *views, SideId first, void *all)
{
    EACH (const View, view, views)
        ((GPtrArray *)all)->pdata[first + view_index] = (View *)view_ref(view);
}

const View *viewing_make(const World *world, Audience audience)
{
    if (audience == AUDIENCE_PUBLIC)
        return view_new(world, audience);
    if (audience != AUDIENCE_GM) {
        g_autoptr(Pathfinder) paths = pathfinder_new(&world->scenario->map);
        return resolve_side_view(world, audience, paths);
    }
    g_autoptr(GPtrArray) sides = view_list();
    g_ptr_array_set_size(sides, world->scenario->side_count);
    make_side_views(world, keep_views, sides);
    return resolve_gm_view(world, (const View *const *)sides->pdata);
}

typedef struct {
    const DayRecord *record;
    GMutex lock; /* over the rest */
    Db *db;
    GError *error;
} Storing;

/* The database stores these while the next are made. */
static void store_views(const GPtrArray *views, SideId first, void *context)
{
    Storing *storing = context;
    g_autoptr(GPtrArray) stored = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    EACH (const View, view, views)
        g_ptr_array_add(stored, snapshot_write_view(view));
    LOCK_FOR_SCOPE(&storing->lock);
    if (!storing->error)
        store_add_side_views(storing->db, storing->record, first, stored, &storing->error);
}

bool viewing_store(Db *db, gint64 campaign, DayRecord *record, const World *world, GBytes *bytes,
                   GError **error)
{
    g_autoptr(View) common = view_new(world, AUDIENCE_PUBLIC);
    g_autoptr(GBytes) common_bytes = snapshot_write_view(common);
    record->day = world->day;
    if (!store_add_day(db, campaign, record, bytes, common_bytes, error))
        return false;
    Storing storing = {record, .db = db};
    g_mutex_init(&storing.lock);
    make_side_views(world, store_views, &storing);
    g_mutex_clear(&storing.lock);
    if (storing.error)
        g_propagate_error(error, storing.error);
    return !storing.error;
}
