/* A thread that does a round of work, sleeps for as long as that asks, and goes round again. */
#pragma once

#include "server/base/problem.h"

typedef struct Ticker Ticker;

/* Returns how long to sleep. An error is logged when it first appears, and again when it has gone.
 */
typedef GTimeSpan (*Tick)(void *context, GError **error);

/* `work` says what fails, such as "Mail cannot be sent". */
Ticker *ticker_start(const char *work, Tick tick, void *context);

/* Waits for the round in hand to end. */
void ticker_stop(Ticker *ticker);
