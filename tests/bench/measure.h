/* Stopwatches, load on loopback, and the yardsticks that the targets are ratios to. */
#pragma once

#include "tests/support/club.h"
#include "tests/support/large_world.h"

#include <check.h>

typedef struct {
    const char *what; /* if not nullptr, its median and worst are printed when it is cleared */
    GArray *times;    /* in milliseconds */
    gint64 started;
} Watch;

Watch watch_new(const char *what);
void watch_start(Watch *watch);
void watch_stop(Watch *watch);
double watch_percentile(const Watch *watch, int percent);
void watch_clear(Watch *watch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)

#define TIMED(watch, statement)                                                                    \
    do {                                                                                           \
        watch_start(watch);                                                                        \
        statement;                                                                                 \
        watch_stop(watch);                                                                         \
    } while (0)

/* A kept-alive connection, which costs its client far less than libcurl would. */
typedef struct {
    int socket;
    GString *input;
} Line;

Line line_open(const Daemon *daemon);
void line_clear(Line *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_clear)

/* The bytes of a request to a path of the campaign: a POST if it has a body. */
const char *line_request(Club *club, const char *path, const char *token, const char *body);

/* Fails unless the answer is a success. */
void line_ask(Line *line, const char *request);

/* Each of `clients`, a list of requests, goes on a line of its own. Returns the milliseconds. */
double load_run(const Daemon *daemon, const GPtrArray *clients);

/* That many empty lists. */
GPtrArray *load_clients(Arena *arena, int count);

/* The time of one Ed25519 verification by libsodium, in milliseconds. */
double yardstick_verification(void);

/* Each of these is a second. */
double yardstick_inserts(const Daemon *daemon);
double yardstick_nginx(const char *bytes);
double load_with_wrk(const char *url, const char *token);

/* A line of the daemon's /proc status, such as "VmHWM", in megabytes. */
double daemon_megabytes(const Daemon *daemon, const char *line);

/* A campaign in which every seat has a key, and the filing of every side's marches for a day. */
Club *large_club(const Daemon *daemon, LargeWorld size);
void large_club_order(Club *club, LargeWorld size, int day);

/* Adds the benchmarks of the speed targets, each of which starts a daemon of its own. */
void targets_add(Suite *suite);
void bench_add(Suite *suite, const TTest *benchmark);
