#include "tests/support/process.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

static char *scratch_root;
static char *program; /* a copy, since an ordinary user may not be able to reach the build */

void scratch_create(void)
{
    scratch_root = g_strdup("/tmp/etape-test-XXXXXX");
    program = g_mkdtemp_full(scratch_root, 0755) ? g_build_filename(scratch_root, "etape", nullptr)
                                                 : nullptr;
    g_auto(Ran) copied = RUN(nullptr, "install", "-m755", (BUILD_ROOT "/etape"), program);
    if (copied.status != 0 || chmod(scratch_root, 0755) != 0)
        g_error("Cannot make a scratch folder.");
}

void scratch_remove(void)
{
    g_auto(Ran) removed = RUN(nullptr, "rm", "-rf", scratch_root);
    if (removed.status != 0)
        g_error("%s", removed.err);
}

char *scratch_folder(void)
{
    char *folder = g_build_filename(scratch_root, "XXXXXX", nullptr);
    if (!g_mkdtemp(folder) || chmod(folder, 0777) != 0)
        g_error("Cannot make a scratch folder.");
    return folder;
}

void ran_clear(Ran *ran)
{
    g_free(ran->out);
    g_free(ran->err);
}

Ran run_command(const char *input, const char *const *arguments)
{
    g_autoptr(GError) error = nullptr;
    g_autofree char *path = nullptr;
    int in = g_file_open_tmp(nullptr, &path, &error);
    if (in < 0 || !g_file_set_contents_full(path, input ? input : "", -1, G_FILE_SET_CONTENTS_NONE,
                                            0600, &error))
        g_error("%s", error->message);
    g_unlink(path);

    /* GSubprocess would start a thread, which a forked test cannot rely on. */
    int own_input = dup(STDIN_FILENO);
    g_assert(own_input >= 0);
    dup2(in, STDIN_FILENO);
    Ran ran = {};
    if (!g_spawn_sync(nullptr, (char **)arguments, nullptr,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN, nullptr, nullptr,
                      &ran.out, &ran.err, &ran.status, &error))
        g_error("%s", error->message);
    dup2(own_input, STDIN_FILENO);
    close(own_input);
    close(in);
    ran.status = WIFEXITED(ran.status) ? WEXITSTATUS(ran.status) : -1;
    return ran;
}

char *read_text(const char *path)
{
    char *text = nullptr;
    return g_file_get_contents(path, &text, nullptr, nullptr) ? text : g_strdup("");
}

static char *read_in(const Daemon *daemon, const char *suffix)
{
    g_autofree char *path = g_strconcat(daemon->data, suffix, nullptr);
    return read_text(path);
}

char *daemon_log(const Daemon *daemon)
{
    return read_in(daemon, ".log");
}

typedef struct {
    const struct passwd *user;
    rlim_t files;
} Child;

static void prepare_child(void *context)
{
    const Child *child = context;
    const struct passwd *user = child->user;
    if (child->files)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){child->files, child->files});
    if (user &&
        (setgroups(0, nullptr) != 0 || setgid(user->pw_gid) != 0 || setuid(user->pw_uid) != 0))
        _exit(EXIT_FAILURE);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static GPid spawn(char **arguments, char **environment, const char *log_path, Child child)
{
    GPid pid = 0;
    int log = g_open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0644);
    g_autoptr(GError) error = nullptr;
    if (!g_spawn_async_with_fds("/", arguments, environment,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, prepare_child,
                                &child, &pid, -1, log, log, &error))
        g_error("%s", error->message);
    close(log);
    return pid;
}

static const struct passwd *ordinary_user(void)
{
    return geteuid() == 0 ? getpwnam("nobody") : nullptr;
}

GPid spawn_unprivileged(const char *const *arguments, const char *log)
{
    return spawn((char **)arguments, nullptr, log, (Child){.user = ordinary_user()});
}

static void launch(Daemon *daemon, const char *const *options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "serve", "--listen", "127.0.0.1:0", "--data",
                            daemon->data, nullptr);
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "G_DEBUG", "fatal-criticals", true);
    /* LeakSanitizer cannot inspect a process that has given up root. */
    if (daemon->keeps_user && geteuid() == 0)
        environment = g_environ_setenv(environment, "ASAN_OPTIONS", "detect_leaks=0", true);

    g_autofree char *path = g_strconcat(daemon->data, ".log", nullptr);
    daemon->pid = spawn(arguments, environment, path,
                        (Child){daemon->keeps_user ? nullptr : ordinary_user(), daemon->files});
}

void daemon_start(Daemon *daemon, const char *const *options)
{
    static const char announcement[] = "listening on ";
    if (!daemon->data) {
        g_autofree char *folder = scratch_folder();
        daemon->data = g_build_filename(folder, "data", nullptr);
    }
    launch(daemon, options);
    g_clear_pointer(&daemon->url, g_free);
    while (!daemon->url) {
        g_usleep(10'000);
        bool ended = waitpid(daemon->pid, nullptr, WNOHANG) != 0;
        g_autofree char *log = daemon_log(daemon);
        const char *url = strstr(log, announcement);
        if (ended)
            g_error("The daemon did not start: %s", log);
        if (url)
            daemon->url =
                g_strndup(url + strlen(announcement), strcspn(url + strlen(announcement), "\n"));
    }
    g_free(daemon->operator_token);
    daemon->operator_token = g_strchomp(read_in(daemon, "/admin.token"));
}

int daemon_signal(Daemon *daemon, int signal)
{
    int status = -1;
    kill(daemon->pid, signal);
    waitpid(daemon->pid, &status, 0);
    daemon->pid = 0;
    return status;
}

void daemon_clear(Daemon *daemon)
{
    if (daemon->pid && daemon_signal(daemon, SIGTERM) != 0)
        g_error("The daemon did not stop cleanly: %s", daemon_log(daemon));
    g_free(daemon->data);
    g_free(daemon->url);
    g_free(daemon->operator_token);
    *daemon = (Daemon){};
}

char *daemon_database(const Daemon *daemon, const char *name)
{
    return g_strdup_printf("postgresql://etape@/%s?host=%s/pg&port=5432", name, daemon->data);
}

GPid daemon_postgres(const Daemon *daemon)
{
    g_autofree char *text = read_in(daemon, "/pg/postmaster.pid");
    return (GPid)g_ascii_strtoll(text, nullptr, 10);
}

PGconn *sql_connect(const Daemon *daemon)
{
    g_autofree char *url = daemon_database(daemon, "postgres");
    return PQconnectdb(url);
}

gint64 sql_run(PGconn *connection, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sql = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    PGresult *result = PQexec(connection, sql);
    if (PQresultStatus(result) != PGRES_TUPLES_OK && PQresultStatus(result) != PGRES_COMMAND_OK)
        g_error("%s: %s", sql, PQerrorMessage(connection));
    gint64 value =
        PQntuples(result) > 0 ? g_ascii_strtoll(PQgetvalue(result, 0, 0), nullptr, 10) : 0;
    PQclear(result);
    return value;
}
