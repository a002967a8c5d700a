/* Brings a database up to date, and holds what a daemon must read from it before it serves. */
#pragma once

#include "rules/core/dice.h"
#include "server/store/db.h"

/* Applies the missing migrations, all or none. Refuses a database that is newer than the program.
 */
bool store_migrate(Db *db, GError **error);

/* Replaces `seed` with that of the server's key, first storing it as that if there is none. */
bool store_server_seed(Db *db, Seed *seed, GError **error);

bool store_ping(Db *db, GError **error);
