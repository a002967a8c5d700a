#include "server/store/dump.h"

#include "server/base/program.h"
#include "server/store/connection.h"

/*
 * Says whether a daemon has used the database, and returns an environment that leads a program to
 * it. In an argument, the password would be there for any user to read.
 */
static GStrv inspect(const char *conninfo, bool *used, GError **error)
{
    g_autoptr(Pool) pool = pool_new(conninfo, 1);
    g_autoptr(Db) db = pool_take(pool, "", error);
    gint64 found = 0;
    if (!db ||
        !rows_number(QUERY(db, error, "SELECT to_regclass('migrations') IS NOT NULL", V_NONE),
                     &found))
        return nullptr;
    *used = found;
    GStrv environment = g_get_environ();
    PQconninfoOption *options = PQconninfo(db->connection);
    for (const PQconninfoOption *option = options; option && option->keyword; option++)
        if (option->envvar && option->val)
            environment = g_environ_setenv(environment, option->envvar, option->val, true);
    PQconninfoFree(options);
    return environment;
}

static char *locate(DumpTarget database, const char *program)
{
    return g_build_filename(database.programs ? database.programs : "", program, nullptr);
}

bool dump_write(DumpTarget database, const char *path, GError **error)
{
    bool used = false;
    g_auto(GStrv) environment = inspect(database.conninfo, &used, error);
    if (!environment)
        return false;
    if (!used)
        return FAIL(error, PROBLEM_NOT_FOUND,
                    "No daemon has used that database, so there is nothing to back up.");
    g_autofree char *program = locate(database, "pg_dump");
    const char *arguments[] = {program, "--no-password", "--format=custom", "--file",
                               path,    nullptr};
    return program_run((Program){arguments, environment, -1, -1}, error);
}

bool dump_load(DumpTarget database, const char *path, GError **error)
{
    bool used = false;
    g_auto(GStrv) environment = inspect(database.conninfo, &used, error);
    if (!environment)
        return false;
    if (used)
        return FAIL(error, PROBLEM_CONFLICT,
                    "A daemon has already used that database, and a restore overwrites nothing. "
                    "Give --data a new folder, or --database an empty database.");
    g_autofree char *program = locate(database, "pg_restore");
    const char *arguments[] = {program,      "--no-password",   "--dbname=", "--single-transaction",
                               "--no-owner", "--no-privileges", path,        nullptr};
    return program_run((Program){arguments, environment, -1, -1}, error);
}
