/* Players who go on ordering and resolving days whatever breaks, and keep every receipt. */
#pragma once

#include "tests/support/club.h"

typedef struct Traffic Traffic;

/* Creates their campaigns. The daemon may be restarted while they are stopped. */
Traffic *traffic_new(const Daemon *daemon);
void traffic_free(Traffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traffic, traffic_free)

void traffic_start(Traffic *traffic);
void traffic_stop(Traffic *traffic);

/* Wait until more days are resolved, or until someone has been told to try again. */
void traffic_await_days(Traffic *traffic);
void traffic_await_refusal(Traffic *traffic);

/*
 * When they are stopped, on a database that has no other campaigns. Fails unless each receipted
 * sheet is on record and was used or bettered, each day exists once with all its reports and its
 * mail, the archives verify, and no answer was an error other than 503 with Retry-After.
 */
void traffic_assert_nothing_is_lost(Traffic *traffic, PGconn *sql);
