#include "server/jobs/ticker.h"

#include "server/base/lock.h"

struct Ticker {
    const char *work;
    Tick tick;
    void *context;
    GThread *thread;
    GMutex lock;
    GCond stop;
    bool stopping;
};

/* Returns whether to go on. */
static bool rest(Ticker *ticker, GTimeSpan time)
{
    LOCK_FOR_SCOPE(&ticker->lock);
    if (!ticker->stopping && time > 0)
        g_cond_wait_until(&ticker->stop, &ticker->lock, g_get_monotonic_time() + time);
    return !ticker->stopping;
}

static void *go_round(void *context)
{
    Ticker *ticker = context;
    bool failing = false;
    for (GTimeSpan time = 0; rest(ticker, time);) {
        g_autoptr(GError) error = nullptr;
        time = ticker->tick(ticker->context, &error);
        if (error && !failing)
            g_warning("%s for now: %s", ticker->work, error->message);
        else if (!error && failing)
            g_message("No longer so: %s.", ticker->work);
        failing = error;
    }
    return nullptr;
}

Ticker *ticker_start(const char *work, Tick tick, void *context)
{
    Ticker *ticker = g_new(Ticker, 1);
    *ticker = (Ticker){work, tick, .context = context};
    g_mutex_init(&ticker->lock);
    g_cond_init(&ticker->stop);
    ticker->thread = g_thread_new("ticker", go_round, ticker);
    return ticker;
}

void ticker_stop(Ticker *ticker)
{
    g_mutex_lock(&ticker->lock);
    ticker->stopping = true;
    g_cond_signal(&ticker->stop);
    g_mutex_unlock(&ticker->lock);
    g_thread_join(ticker->thread);
    g_mutex_clear(&ticker->lock);
    g_cond_clear(&ticker->stop);
    g_free(ticker);
}
