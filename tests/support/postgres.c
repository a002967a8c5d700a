#include "tests/support/postgres.h"

#include <signal.h>
#include <sys/wait.h>

static GPid launch(const Postgres *postgres, const char **arguments)
{
    g_auto(Ran) programs = RUN(nullptr, "pg_config", "--bindir");
    g_autofree char *program = g_build_filename(g_strchomp(programs.out), arguments[0], nullptr);
    g_autofree char *log = g_strconcat(postgres->data, ".log", nullptr);
    arguments[0] = program;
    return spawn_unprivileged(arguments, log);
}

static void run(const Postgres *postgres, const char **arguments)
{
    int status = -1;
    waitpid(launch(postgres, arguments), &status, 0);
    g_autofree char *log = g_strconcat(postgres->data, ".log", nullptr);
    if (status != 0)
        g_error("%s", read_text(log));
}

static Postgres name_new(void)
{
    g_autofree char *folder = scratch_folder();
    char *data = g_build_filename(folder, "pg", nullptr);
    return (Postgres){data,
                      .url = g_strdup_printf("host=%s port=5432 user=etape dbname=postgres", data)};
}

void postgres_start(Postgres *postgres)
{
    /* It will not start until the children of one that was killed have noticed, and gone. */
    for (postgres->pid = 0; !postgres->pid || PQping(postgres->url) != PQPING_OK; g_usleep(20'000))
        if (!postgres->pid || waitpid(postgres->pid, nullptr, WNOHANG) != 0)
            postgres->pid =
                launch(postgres, (const char *[]){"postgres", "-D", postgres->data, "-k", ".", "-p",
                                                  "5432", "--listen_addresses=", nullptr});
}

Postgres postgres_new(void)
{
    Postgres postgres = name_new();
    run(&postgres, (const char *[]){"initdb", "--no-sync", "--locale=C", "--encoding=UTF8",
                                    "--username=etape", "--auth=trust", postgres.data, nullptr});
    postgres_start(&postgres);
    return postgres;
}

Postgres postgres_synchronous_standby(const Postgres *primary)
{
    Postgres standby = name_new();
    run(&standby,
        (const char *[]){"pg_basebackup", "--no-sync", "--checkpoint=fast", "--write-recovery-conf",
                         "-d", primary->url, "-D", standby.data, nullptr});
    g_autofree char *copied_lock = g_build_filename(standby.data, ".s.PGSQL.5432.lock", nullptr);
    unlink(copied_lock);
    postgres_start(&standby);
    g_autoptr(PGconn) sql = PQconnectdb(primary->url);
    sql_run(sql, "ALTER SYSTEM SET synchronous_standby_names = '*'");
    sql_run(sql, "SELECT pg_reload_conf()");
    WAIT_UNTIL(sql_run(sql, "SELECT count(*) FROM pg_stat_replication WHERE sync_state = 'sync'"));
    return standby;
}

void postgres_kill(Postgres *postgres)
{
    kill(postgres->pid, SIGKILL);
    waitpid(postgres->pid, nullptr, 0);
    postgres->pid = 0;
}

void postgres_clear(Postgres *postgres)
{
    if (postgres->pid) {
        kill(postgres->pid, SIGQUIT);
        waitpid(postgres->pid, nullptr, 0);
    }
    g_free(postgres->data);
    g_free(postgres->url);
}
