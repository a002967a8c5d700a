/* What the pool and the statements share. */
#pragma once

#include "server/base/lanes.h"
#include "server/store/db.h"

#include <libpq-fe.h>

struct Db {
    bool defers;  /* it is in a transaction, so a write need not be waited for */
    int deferred; /* statements that have been sent down a pipeline, and not yet answered */
    Pool *pool;
    PGconn *connection;
    GHashTable *prepared; /* the addresses of the statements that it knows */
    Lane *lane;
    gint64 idle_since;
};

/* Waits for whatever has been deferred, and fails if any of it did. */
bool db_catch_up(Db *db, GError **error);
