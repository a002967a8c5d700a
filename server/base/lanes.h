/*
 * Shares a number of places fairly. Each caller names a lane. A lane is first come, first served,
 * and lanes take turns, so that a crowd in one delays the others by one place at most.
 */
#pragma once

#include <glib.h>

typedef struct Lanes Lanes;
typedef struct Lane Lane;

/* There are `places` in all, and no lane holds more than `each` or has more than `queue` waiting.
 */
Lanes *lanes_new(int places, int each, guint queue);

/* Every place must have been given back. */
void lanes_free(Lanes *lanes);

/* Takes a place. nullptr if the queue is full, or none came in `patience`. */
Lane *lanes_enter(Lanes *lanes, const char *name, GTimeSpan patience);

/* Gives it back. */
void lane_leave(Lane *lane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lane, lane_leave)
