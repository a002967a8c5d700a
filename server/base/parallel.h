/* Sharing a large job out among the processors. */
#pragma once

#include <glib.h>

typedef struct Shares Shares;

/* Calls `work` once on this thread, and once on each other processor that there is a share for. */
void parallel_run(int count, void (*work)(Shares *shares, void *context), void *context);

/* Takes the next of the `count` shares, or returns false when there are none left. */
bool parallel_take(Shares *shares, int *index);
