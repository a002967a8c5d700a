/* The whole database as a file, by pg_dump and pg_restore. */
#pragma once

#include "server/base/problem.h"

typedef struct {
    const char *conninfo;
    const char *programs; /* the folder that holds those two, or nullptr for the PATH */
} DumpTarget;

/* As of one moment, while daemons go on using it. Refuses a database that is not Étape's. */
bool dump_write(DumpTarget database, const char *path, GError **error);

/* All of it or nothing. Refuses a database that a daemon has ever used. */
bool dump_load(DumpTarget database, const char *path, GError **error);
