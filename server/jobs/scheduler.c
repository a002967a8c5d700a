/*
 * Each worker resolves whatever is due, and then sleeps until the next deadline. It asks the
 * database at least once a second, because another daemon or a GM may have moved one.
 */
#include "server/jobs/scheduler.h"

#include "server/campaign/nightly.h"
#include "server/jobs/ticker.h"

enum { WORKERS_MIN = 2, WORKERS_MAX = 8 };

static constexpr GTimeSpan longest_sleep = G_TIME_SPAN_SECOND;

/* For a campaign that is due but locked, by another worker or by a sheet coming in. */
static constexpr GTimeSpan shortest_sleep = 50 * G_TIME_SPAN_MILLISECOND;

struct Scheduler {
    GPtrArray *workers;
};

static GTimeSpan time_to_next_deadline(Service *service, GError **error)
{
    Instant deadline = 0;
    g_autoptr(Db) db = pool_take(service->pool, "/nightly", error);
    if (!db || !store_next_deadline(db, &deadline, error) || !deadline)
        return longest_sleep;
    return MIN(deadline - service->clock(), longest_sleep);
}

static GTimeSpan resolve_what_is_due(void *context, GError **error)
{
    Service *service = context;
    GTimeSpan wait = time_to_next_deadline(service, error);
    if (wait > 0) {
        service_trim(service);
        return wait;
    }
    bool found = false;
    gint64 start = g_get_monotonic_time();
    if (!nightly_resolve_due(service, &found, error))
        return longest_sleep;
    if (found)
        histogram_add(&service->metrics.days, g_get_monotonic_time() - start);
    return found ? 0 : shortest_sleep;
}

Scheduler *scheduler_start(Service *service)
{
    Scheduler *scheduler = g_new(Scheduler, 1);
    scheduler->workers = g_ptr_array_new_with_free_func((GDestroyNotify)ticker_stop);
    for (int i = CLAMP((int)g_get_num_processors() + 1, WORKERS_MIN, WORKERS_MAX); i > 0; i--)
        g_ptr_array_add(scheduler->workers,
                        ticker_start("Days cannot be resolved", resolve_what_is_due, service));
    return scheduler;
}

void scheduler_stop(Scheduler *scheduler)
{
    g_ptr_array_unref(scheduler->workers);
    g_free(scheduler);
}
