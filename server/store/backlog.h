/* The work that waits, for all the daemons on a database. */
#pragma once

#include "server/store/db.h"

typedef struct {
    gint64 running, held;            /* campaigns; `held` counts only those whose day failed */
    gint64 overdue, overdue_seconds; /* days, and the wait of the one that is latest */
    gint64 queued, queued_seconds;   /* mails, and the age of the oldest */
} Backlog;

bool store_read_backlog(Db *db, Instant now, Backlog *backlog, GError **error);
