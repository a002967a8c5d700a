#include "server/base/turnstile.h"

bool turnstile_enter(Turnstile *turnstile, GError **error)
{
    if (g_atomic_int_add(&turnstile->queued, 1) >= TURNSTILE_QUEUE_MAX) {
        g_atomic_int_add(&turnstile->queued, -1);
        return FAIL(error, PROBLEM_TOO_MANY, "The server is busy. Try again in a moment.");
    }
    g_mutex_lock(&turnstile->gate);
    gint64 rest = turnstile->opens - g_get_monotonic_time();
    if (rest > 0)
        g_usleep(rest);
    turnstile->entered = g_get_monotonic_time();
    return true;
}

void turnstile_leave(Turnstile *turnstile)
{
    gint64 now = g_get_monotonic_time();
    turnstile->opens = now + (now - turnstile->entered);
    g_mutex_unlock(&turnstile->gate);
    g_atomic_int_add(&turnstile->queued, -1);
}
