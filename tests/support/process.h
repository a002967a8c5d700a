/* Real programs: the daemon, with its own PostgreSQL, and commands that run to their end. */
#pragma once

#include <glib.h>
#include <libpq-fe.h>

/* A new folder that any user can enter. All are removed when the run ends. */
char *scratch_folder(void);
void scratch_create(void);
void scratch_remove(void);

typedef struct {
    int status;
    char *out, *err;
} Ran;

void ran_clear(Ran *ran);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ran, ran_clear)

/* `input` may be nullptr. */
Ran run_command(const char *input, const char *const *arguments);
#define RUN(input, ...) run_command(input, (const char *const[]){__VA_ARGS__, nullptr})

/* Starts a program as an ordinary user. It gets SIGTERM if the test ends first. */
GPid spawn_unprivileged(const char *const *arguments, const char *log);

char *read_text(const char *path);

typedef struct {
    char *data; /* its data folder */
    char *url, *operator_token;
    GPid pid;
    bool keeps_user; /* starts as whoever runs the tests, even root, instead of an ordinary user */
    int files;       /* how many it may have open, or 0 for as many as the tests may */
} Daemon;

/* Starts it on a free port, in a new folder unless it has one, and waits until it serves. */
void daemon_start(Daemon *daemon, const char *const *options);
#define DAEMON_START(daemon, ...) daemon_start(daemon, (const char *const[]){__VA_ARGS__, nullptr})

/* Sends the signal, and returns the wait status. */
int daemon_signal(Daemon *daemon, int signal);

/* Stops it, and fails unless it exits cleanly, which under a sanitizer means with no leak. */
void daemon_clear(Daemon *daemon);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Daemon, daemon_clear)

char *daemon_log(const Daemon *daemon);

/* A URL for a database in its private cluster. */
char *daemon_database(const Daemon *daemon, const char *name);
GPid daemon_postgres(const Daemon *daemon);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGconn, PQfinish)
PGconn *sql_connect(const Daemon *daemon);

/* Runs a statement, and returns the first value of its result as a number. */
[[gnu::format(printf, 2, 3)]]
gint64 sql_run(PGconn *connection, const char *format, ...);

/* Repeats until the condition holds. A test that waits for ever ends at its time limit. */
#define WAIT_UNTIL(condition)                                                                      \
    while (!(condition))                                                                           \
    g_usleep(20'000)
