#include "server/base/parallel.h"

enum { HELPERS_MAX = 7 };

struct Shares {
    int count;
    int next; /* atomic */
    void (*work)(Shares *shares, void *context);
    void *context;
};

bool parallel_take(Shares *shares, int *index)
{
    *index = g_atomic_int_add(&shares->next, 1);
    return *index < shares->count;
}

static void *help(void *context)
{
    Shares *shares = context;
    shares->work(shares, shares->context);
    return nullptr;
}

void parallel_run(int count, void (*work)(Shares *shares, void *context), void *context)
{
    Shares shares = {count, 0, work, context};
    GThread *helpers[HELPERS_MAX];
    int wanted = count > 1 ? MIN(MIN((int)g_get_num_processors(), count) - 1, HELPERS_MAX) : 0;
    int started = 0;
    while (started < wanted &&
           (helpers[started] = g_thread_try_new("helper", help, &shares, nullptr)))
        started++;
    help(&shares);
    while (started > 0)
        g_thread_join(helpers[--started]);
}
