/*
 * Keeps room for newcomers. When connections or memory run short, the caller that has kept us
 * waiting longest is dropped. An honest request is in and out in moments, so it is never that one,
 * and no address is needed to tell, which behind a proxy would all be the same.
 */
#pragma once

#include "server/base/metrics.h"

/* A body or an answer up to this size is bounded by the number of connections alone. */
enum { PORTER_SMALL_BYTES = 16 * 1024 };

typedef struct Porter Porter;
typedef struct Caller Caller;

Porter *porter_new(unsigned connections, Metrics *metrics);
void porter_free(Porter *porter);

/* For a new connection, whose socket must stay open until caller_leave. */
Caller *porter_admit(Porter *porter, int socket);
void caller_leave(Caller *caller);

/* From `now`, it is for the caller to send or to read. */
void caller_await(Caller *caller, gint64 now);

/* Its request is being worked on, so it is not dropped. */
void caller_attend(Caller *caller);

/* Says how much memory it now holds. False if there is no room for that, nor anyone to drop. */
bool caller_hold(Caller *caller, size_t bytes);
