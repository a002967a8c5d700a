#include "server/store/cluster.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <glob.h>
#include <libpq-fe.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/un.h>
#include <sys/wait.h>

#define DATA_NAME "pg"
#define SOCKET_NAME "/.s.PGSQL.5432"

enum { START_SECONDS = 120, PREDECESSOR_SECONDS = 30, POLL_MICROSECONDS = 10'000 };

struct Cluster {
    char *folder, *data, *log, *programs, *conninfo;
    GPid pid; /* 0 when it is not running */
};

/* The major version of the `initdb` at this path, or 0. */
static int version_of(const char *initdb)
{
    const char *arguments[] = {initdb, "--version", nullptr};
    g_autofree char *said = nullptr;
    g_spawn_sync("/", (char **)arguments, nullptr, 0, nullptr, nullptr, &said, nullptr, nullptr,
                 nullptr);
    return said ? (int)g_ascii_strtoll(said + strcspn(said, "0123456789"), nullptr, 10) : 0;
}

/* Debian keeps each version off the PATH. A cluster needs the version that made it. */
static char *find_programs(const Cluster *cluster, GError **error)
{
    g_autofree char *version_file = g_build_filename(cluster->data, "PG_VERSION", nullptr);
    g_autofree char *version = nullptr;
    if (g_file_get_contents(version_file, &version, nullptr, nullptr))
        g_strstrip(version);
    g_autofree char *pattern =
        g_strdup_printf("/usr/lib/postgresql/%s/bin/initdb", version ? version : "[1-9][0-9]");
    glob_t found = {};
    g_autofree char *initdb = glob(pattern, 0, nullptr, &found) == 0
                                  ? g_strdup(found.gl_pathv[found.gl_pathc - 1])
                                  : g_find_program_in_path("initdb");
    globfree(&found);
    if (version && (!initdb || version_of(initdb) != g_ascii_strtoll(version, nullptr, 10)))
        return FAIL_NULL(error, PROBLEM_CONFLICT,
                         "The database in %s needs PostgreSQL %s, which is not installed. Install "
                         "it again. To move to another version, then run \"etape backup\", and "
                         "\"etape restore\" into a new data folder.",
                         cluster->data, version);
    if (!initdb)
        return FAIL_NULL(
            error, PROBLEM_INTERNAL,
            "PostgreSQL 14 or later is not installed. Install it, or give --database.");
    return g_path_get_dirname(initdb);
}

/* In a session of its own, Ctrl-C reaches only the daemon, which then stops things in order. */
static void become_ward(void *)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGINT);
}

/* `arguments[0]` is the name of one of PostgreSQL's programs. Its output goes to the log. */
static GPid launch(const Cluster *cluster, const char **arguments, GError **error)
{
    g_autofree char *program = g_build_filename(cluster->programs, arguments[0], nullptr);
    int log = g_open(cluster->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (log < 0)
        return FAIL(error, PROBLEM_INTERNAL, "Cannot write %s: %s.", cluster->log,
                    g_strerror(errno));
    GPid pid = 0;
    const char *name = arguments[0];
    arguments[0] = program;
    /* PostgreSQL would tell systemd that the service is ready, or stopping, when only it is. */
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "NOTIFY_SOCKET");
    g_spawn_async_with_fds(cluster->folder, (char **)arguments, environment,
                           G_SPAWN_DO_NOT_REAP_CHILD, become_ward, nullptr, &pid, -1, log, log,
                           error);
    arguments[0] = name;
    close(log);
    return pid;
}

/* Under a temporary name, so that a cluster that was cut short is never taken for a whole one. */
static bool create(const Cluster *cluster, GError **error)
{
    g_autofree char *draft = g_strconcat(cluster->data, ".new-XXXXXX", nullptr);
    if (!g_mkdtemp(draft))
        return FAIL(error, PROBLEM_INTERNAL, "Cannot create %s: %s.", draft, g_strerror(errno));
    const char *arguments[] = {"initdb",       "--pgdata",         draft,
                               "--locale=C",   "--encoding=UTF8",  "--username=etape",
                               "--auth=trust", "--data-checksums", nullptr};
    GPid pid = launch(cluster, arguments, error);
    int status = 0;
    if (!pid)
        return false;
    if (waitpid(pid, &status, 0) != pid || status != 0 || g_rename(draft, cluster->data) != 0)
        return FAIL(error, PROBLEM_INTERNAL, "Could not create the database. See %s.",
                    cluster->log);
    int folder = g_open(cluster->folder, O_RDONLY | O_CLOEXEC, 0);
    fsync(folder);
    close(folder);
    return true;
}

static bool is_running(Cluster *cluster)
{
    if (cluster->pid && waitpid(cluster->pid, nullptr, WNOHANG) != 0)
        cluster->pid = 0;
    return cluster->pid;
}

static bool run(Cluster *cluster, GError **error)
{
    /* The socket's folder is relative to the cluster, which spares quoting its path in a list. */
    const char *arguments[] = {"postgres",
                               "-D",
                               cluster->data,
                               "-k",
                               ".",
                               "-p",
                               "5432",
                               "--listen_addresses=",
                               "--jit=off",
                               "--log_checkpoints=off",
                               "--log_error_verbosity=terse",
                               nullptr};
    g_autofree char *pid_file = g_build_filename(cluster->data, "postmaster.pid", nullptr);
    g_autoptr(GTimer) timer = g_timer_new();
    bool predecessor = true;
    while (g_timer_elapsed(timer, nullptr) < START_SECONDS) {
        if (!is_running(cluster)) {
            /* The server of a daemon that was killed may still be stopping. */
            if (!predecessor || g_timer_elapsed(timer, nullptr) > PREDECESSOR_SECONDS)
                break;
            predecessor = g_file_test(pid_file, G_FILE_TEST_EXISTS);
            cluster->pid = launch(cluster, arguments, error);
            if (!cluster->pid)
                return false;
        }
        g_usleep(predecessor ? 10UL * POLL_MICROSECONDS : POLL_MICROSECONDS);
        if (PQping(cluster->conninfo) == PQPING_OK && is_running(cluster))
            return true;
    }
    return FAIL(error, PROBLEM_INTERNAL, "PostgreSQL did not start. See %s.", cluster->log);
}

bool cluster_exists(const char *folder)
{
    g_autofree char *data = g_build_filename(folder, DATA_NAME, nullptr);
    return g_file_test(data, G_FILE_TEST_EXISTS);
}

Cluster *cluster_find(const char *folder, GError **error)
{
    g_autoptr(Cluster) cluster = g_new0(Cluster, 1);
    cluster->folder = g_strdup(folder);
    cluster->data = g_build_filename(folder, DATA_NAME, nullptr);
    cluster->log = g_build_filename(folder, "postgres.log", nullptr);
    size_t room = sizeof((struct sockaddr_un *)nullptr)->sun_path - sizeof SOCKET_NAME;
    if (strlen(cluster->data) > room || strchr(folder, ','))
        return FAIL_NULL(error, PROBLEM_INVALID,
                         "The database's socket needs a data folder whose path has at most %zu "
                         "bytes and no comma. Choose another with --data.",
                         room - strlen("/" DATA_NAME));
    g_autofree char *host = g_uri_escape_string(cluster->data, nullptr, false);
    cluster->conninfo = g_strdup_printf("postgresql://etape@%s:5432/postgres", host);
    cluster->programs = find_programs(cluster, error);
    return cluster->programs ? g_steal_pointer(&cluster) : nullptr;
}

Cluster *cluster_start(const char *folder, GError **error)
{
    g_autoptr(Cluster) cluster = cluster_find(folder, error);
    return cluster && (cluster_exists(folder) || create(cluster, error)) && run(cluster, error)
               ? g_steal_pointer(&cluster)
               : nullptr;
}

const char *cluster_programs(const Cluster *cluster)
{
    return cluster->programs;
}

const char *cluster_conninfo(const Cluster *cluster)
{
    return cluster->conninfo;
}

bool cluster_revive(Cluster *cluster, GError **error)
{
    if (is_running(cluster))
        return true;
    g_warning("PostgreSQL has stopped. Starting it again.");
    return run(cluster, error);
}

void cluster_stop(Cluster *cluster)
{
    if (is_running(cluster)) {
        kill(cluster->pid, SIGINT);
        waitpid(cluster->pid, nullptr, 0);
    }
    g_free(cluster->folder);
    g_free(cluster->data);
    g_free(cluster->log);
    g_free(cluster->programs);
    g_free(cluster->conninfo);
    g_free(cluster);
}
