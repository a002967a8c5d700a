/*
 * One thread watches the deadlines. It asks the database at least once a second, because another
 * daemon or a GM may have moved one. When any is due, a pool of workers drains them all.
 */
#include "server/jobs/scheduler.h"

#include "server/base/lock.h"
#include "server/campaign/nightly.h"

enum { WORKERS_MIN = 2, WORKERS_MAX = 8 };

static const GTimeSpan longest_sleep = G_TIME_SPAN_SECOND;
static const GTimeSpan shortest_sleep = 50 * G_TIME_SPAN_MILLISECOND;

struct Scheduler {
    Service *service;
    GThread *watcher;
    GThreadPool *workers;
    int worker_count;
    int busy; /* atomic, like the next two */
    int stopping;
    int failing;
    GMutex lock;
    GCond stop;
};

/* An outage is logged when it starts and when it ends, not once a second. */
static void note_health(Scheduler *scheduler, const GError *error)
{
    bool failing = error;
    if (!g_atomic_int_compare_and_exchange(&scheduler->failing, !failing, failing))
        return;
    if (error)
        g_warning("Days cannot be resolved for now: %s", error->message);
    else
        g_message("Days are being resolved again.");
}

static void drain(void *task G_GNUC_UNUSED, void *context)
{
    Scheduler *scheduler = context;
    g_autoptr(GError) error = NULL;
    for (bool found = true; found && !g_atomic_int_get(&scheduler->stopping);)
        if (!nightly_resolve_due(scheduler->service, &found, &error))
            break;
    note_health(scheduler, error);
    g_atomic_int_add(&scheduler->busy, -1);
}

/* Sets idle workers going if a day is due, and returns how long to sleep. */
static GTimeSpan look_at_deadlines(Scheduler *scheduler)
{
    g_autoptr(GError) error = NULL;
    Instant deadline = 0;
    g_autoptr(Db) db = pool_take(scheduler->service->pool, "/nightly", &error);
    if (db)
        store_next_deadline(db, &deadline, &error);
    GTimeSpan wait = deadline ? deadline - scheduler->service->clock() : longest_sleep;
    if (wait > 0) {
        note_health(scheduler, error);
        return MIN(wait, longest_sleep);
    }
    while (g_atomic_int_get(&scheduler->busy) < scheduler->worker_count) {
        g_atomic_int_inc(&scheduler->busy);
        g_thread_pool_push(scheduler->workers, scheduler, NULL);
    }
    return g_atomic_int_get(&scheduler->failing) ? longest_sleep : shortest_sleep;
}

static void *watch(void *context)
{
    Scheduler *scheduler = context;
    while (!g_atomic_int_get(&scheduler->stopping)) {
        gint64 wake = look_at_deadlines(scheduler) + g_get_monotonic_time();
        pool_trim(scheduler->service->pool);
        LOCK_FOR_SCOPE(&scheduler->lock);
        if (!g_atomic_int_get(&scheduler->stopping))
            g_cond_wait_until(&scheduler->stop, &scheduler->lock, wake);
    }
    return NULL;
}

Scheduler *scheduler_start(Service *service)
{
    Scheduler *scheduler = g_new0(Scheduler, 1);
    scheduler->service = service;
    scheduler->worker_count = CLAMP((int)g_get_num_processors() + 1, WORKERS_MIN, WORKERS_MAX);
    g_mutex_init(&scheduler->lock);
    g_cond_init(&scheduler->stop);
    scheduler->workers = g_thread_pool_new(drain, scheduler, scheduler->worker_count, true, NULL);
    scheduler->watcher = g_thread_new("deadlines", watch, scheduler);
    return scheduler;
}

void scheduler_stop(Scheduler *scheduler)
{
    g_mutex_lock(&scheduler->lock);
    g_atomic_int_set(&scheduler->stopping, true);
    g_cond_signal(&scheduler->stop);
    g_mutex_unlock(&scheduler->lock);
    g_thread_join(scheduler->watcher);
    g_thread_pool_free(scheduler->workers, false, true);
    g_mutex_clear(&scheduler->lock);
    g_cond_clear(&scheduler->stop);
    g_free(scheduler);
}
