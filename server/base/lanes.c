#include "server/base/lanes.h"

#include "server/base/lock.h"

struct Lanes {
    int places, each;
    guint queue;
    int taken;
    GMutex lock;
    GHashTable *by_name; /* those that hold a place or wait for one */
    GQueue turns;        /* those that wait, the next first */
};

struct Lane {
    Lanes *lanes;
    char *name;
    int held;
    GQueue waiters;
    GList turn;
};

typedef struct {
    GCond called;
    bool admitted;
    GList link;
} Waiter;

Lanes *lanes_new(int places, int each, guint queue)
{
    Lanes *lanes = g_new(Lanes, 1);
    *lanes = (Lanes){places, each, queue,
                     .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_mutex_init(&lanes->lock);
    return lanes;
}

void lanes_free(Lanes *lanes)
{
    g_assert(lanes->taken == 0);
    g_hash_table_unref(lanes->by_name);
    g_mutex_clear(&lanes->lock);
    g_free(lanes);
}

static Lane *find_or_add(Lanes *lanes, const char *name)
{
    Lane *lane = g_hash_table_lookup(lanes->by_name, name);
    if (!lane) {
        lane = g_new(Lane, 1);
        *lane = (Lane){lanes, g_strdup(name), .turn.data = lane};
        g_hash_table_insert(lanes->by_name, lane->name, lane);
    }
    return lane;
}

static void forget_if_unused(Lane *lane)
{
    if (lane->held == 0 && lane->waiters.length == 0)
        g_hash_table_remove(lane->lanes->by_name, lane->name);
}

static bool take_place(Lane *lane)
{
    Lanes *lanes = lane->lanes;
    if (lanes->taken == lanes->places || lane->held == lanes->each)
        return false;
    lanes->taken++;
    lane->held++;
    return true;
}

/* The lane's next turn, if it needs one, comes after those of all the others. */
static void stop_waiting(Lane *lane, Waiter *waiter)
{
    g_queue_unlink(&lane->waiters, &waiter->link);
    if (waiter->admitted || lane->waiters.length == 0)
        g_queue_unlink(&lane->lanes->turns, &lane->turn);
    if (waiter->admitted && lane->waiters.length > 0)
        g_queue_push_tail_link(&lane->lanes->turns, &lane->turn);
}

Lane *lanes_enter(Lanes *lanes, const char *name, GTimeSpan patience)
{
    LOCK_FOR_SCOPE(&lanes->lock);
    Lane *lane = find_or_add(lanes, name);
    /* A place is handed on as it is left, so one that is free is one that nobody waits for. */
    if (take_place(lane))
        return lane;
    if (lane->waiters.length == lanes->queue)
        return nullptr;

    Waiter waiter = {.link.data = &waiter};
    g_cond_init(&waiter.called);
    if (lane->waiters.length == 0)
        g_queue_push_tail_link(&lanes->turns, &lane->turn);
    g_queue_push_tail_link(&lane->waiters, &waiter.link);
    gint64 give_up = g_get_monotonic_time() + patience;
    while (!waiter.admitted && g_cond_wait_until(&waiter.called, &lanes->lock, give_up))
        continue;
    g_cond_clear(&waiter.called);
    if (waiter.admitted)
        return lane;
    stop_waiting(lane, &waiter);
    forget_if_unused(lane);
    return nullptr;
}

void lane_leave(Lane *lane)
{
    Lanes *lanes = lane->lanes;
    LOCK_FOR_SCOPE(&lanes->lock);
    lanes->taken--;
    lane->held--;
    GList *turn = lanes->turns.head;
    while (turn && !take_place(turn->data))
        turn = turn->next;
    if (turn) {
        Waiter *waiter = g_queue_peek_head(&((Lane *)turn->data)->waiters);
        waiter->admitted = true;
        stop_waiting(turn->data, waiter);
        g_cond_signal(&waiter->called);
    }
    forget_if_unused(lane);
}
