/* What the pool and the statements share. */
#pragma once

#include "server/base/lanes.h"
#include "server/store/db.h"

#include <libpq-fe.h>

struct Db {
    Pool *pool;
    PGconn *connection;
    GHashTable *prepared; /* the addresses of the statements that it knows */
    Lane *lane;
    gint64 idle_since;
};
