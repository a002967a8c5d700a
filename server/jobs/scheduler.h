/* The threads that resolve each campaign's day when its deadline comes. */
#pragma once

#include "server/campaign/service.h"

typedef struct Scheduler Scheduler;

Scheduler *scheduler_start(Service *service);

/* Waits for any day that is being resolved. */
void scheduler_stop(Scheduler *scheduler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scheduler, scheduler_stop)
