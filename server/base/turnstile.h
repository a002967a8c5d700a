/*
 * Bounds the work that anyone may ask for. Jobs go through one at a time, and each is followed by
 * a rest as long as it took, so that together they use at most half of one core.
 */
#pragma once

#include "server/base/problem.h"

enum { TURNSTILE_QUEUE_MAX = 8 };

/* All zero is ready for use, in static storage. */
typedef struct {
    GMutex gate;
    int queued; /* atomic; the job that is running is one */
    gint64 entered, opens;
} Turnstile;

/* Waits its turn. If the queue is full, it fails at once with PROBLEM_TOO_MANY. */
bool turnstile_enter(Turnstile *turnstile, GError **error);
void turnstile_leave(Turnstile *turnstile);
