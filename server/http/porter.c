#include "server/http/porter.h"

#include "server/base/lock.h"

#include <sys/socket.h>

/* So that one great archive does not drive out everyone else, none counts for more than a share. */
enum { BUDGET_BYTES = 64 * 1024 * 1024, SHARE_BYTES = BUDGET_BYTES / 8 };

enum { LEAVING_MAX = 16 };

struct Porter {
    unsigned connections;
    Metrics *metrics;
    GMutex lock;
    GQueue callers; /* that have not been dropped */
    size_t held;
};

struct Caller {
    Porter *porter;
    int socket;
    _Atomic gint64 awaited_since; /* 0 while it is attended to */
    atomic_size_t held;
    bool dropped;
    GList link;
};

Porter *porter_new(unsigned connections, Metrics *metrics)
{
    Porter *porter = g_new(Porter, 1);
    *porter = (Porter){connections, .metrics = metrics};
    g_mutex_init(&porter->lock);
    return porter;
}

void porter_free(Porter *porter)
{
    g_mutex_clear(&porter->lock);
    g_free(porter);
}

static void strike_off(Caller *caller)
{
    g_queue_unlink(&caller->porter->callers, &caller->link);
    caller->porter->held -= caller->held;
    caller->held = 0;
    caller->dropped = true;
}

/* Of those that hold at least so much. Its own thread then wakes, and clears up. */
static bool drop_slowest(Porter *porter, size_t holding, const Caller *spared)
{
    Caller *slowest = nullptr;
    gint64 earliest = G_MAXINT64;
    for (GList *link = porter->callers.head; link; link = link->next) {
        Caller *caller = link->data;
        gint64 since = caller->awaited_since;
        if (since && since < earliest && caller->held >= holding && caller != spared) {
            slowest = caller;
            earliest = since;
        }
    }
    if (!slowest)
        return false;
    shutdown(slowest->socket, SHUT_RDWR);
    strike_off(slowest);
    porter->metrics->connections_dropped++;
    return true;
}

/* Returns how many have been dropped and have yet to leave. */
static int seat(Porter *porter, Caller *caller)
{
    LOCK_FOR_SCOPE(&porter->lock);
    while (porter->callers.length >= porter->connections && drop_slowest(porter, 0, nullptr))
        continue;
    g_queue_push_tail_link(&porter->callers, &caller->link);
    return (int)(++porter->metrics->connections - porter->callers.length);
}

Caller *porter_admit(Porter *porter, int socket)
{
    Caller *caller = g_new(Caller, 1);
    *caller = (Caller){porter, socket, g_get_monotonic_time(), .link.data = caller};
    /* Newcomers are better left a moment in the kernel's queue than refused for lack of a file. */
    int behind = seat(porter, caller) - LEAVING_MAX;
    if (behind > 0)
        g_usleep(behind * G_TIME_SPAN_MILLISECOND * 2);
    return caller;
}

void caller_leave(Caller *caller)
{
    Porter *porter = caller->porter;
    LOCK_FOR_SCOPE(&porter->lock);
    if (!caller->dropped)
        strike_off(caller);
    porter->metrics->connections--;
    g_free(caller);
}

void caller_await(Caller *caller, gint64 now)
{
    caller->awaited_since = now;
}

void caller_attend(Caller *caller)
{
    caller->awaited_since = 0;
}

bool caller_hold(Caller *caller, size_t bytes)
{
    size_t counted = bytes <= PORTER_SMALL_BYTES ? 0 : MIN(bytes, SHARE_BYTES);
    if (counted == caller->held)
        return true;
    Porter *porter = caller->porter;
    LOCK_FOR_SCOPE(&porter->lock);
    if (caller->dropped)
        return false;
    while (porter->held - caller->held + counted > BUDGET_BYTES)
        if (!drop_slowest(porter, 1, caller))
            return false;
    porter->held = porter->held - caller->held + counted;
    caller->held = counted;
    return true;
}
