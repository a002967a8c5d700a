#include "tests/support/timed.h"

#include "server/campaign/nightly.h"
#include "server/http/server.h"
#include "server/jobs/postman.h"
#include "tests/suites.h"

#include <stdatomic.h>

#define OPERATOR_TOKEN "the-operator"

Daemon timed_daemon;

static _Atomic Instant now;
static struct {
    Service *service;
    Templates *templates;
    GSocket *socket;
    HttpServer *http;
    Postman *postman;
    char *maildir;
} parts;

static Instant read_clock(void)
{
    return now;
}

static void say_nothing(const char *, GLogLevelFlags, const char *, void *)
{
}

void timed_database_start(void)
{
    shared_daemon_start();
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    sql_run(sql, "CREATE DATABASE timed");
}

void timed_start(void)
{
    g_autoptr(GError) error = nullptr;
    g_autofree char *database = daemon_database(&shared_daemon, "timed");
    Instant start = 0;
    ck_assert(instant_parse("2027-03-01T12:00:00Z", &start));
    now = start;
    parts.socket = http_listen("127.0.0.1:0", &error);
    timed_daemon =
        (Daemon){scratch_folder(), http_local_url(parts.socket), .operator_token = OPERATOR_TOKEN};
    parts.service = service_open(database, timed_daemon.url, OPERATOR_TOKEN, read_clock, &error);
    assert_no_error(error);
    g_autoptr(PGconn) sql = PQconnectdb(database);
    sql_run(sql, "UPDATE campaigns SET status = 'finished', hold = NULL");
    parts.service->templates = parts.templates = templates_load(nullptr, &error);
    parts.service->mail_from = "etape@example.org";
    parts.maildir = g_build_filename(timed_daemon.data, "Maildir", nullptr);
    parts.postman = postman_start(parts.service, (Transport){nullptr, parts.maildir}, nullptr);
    parts.http = http_start(parts.service, parts.socket, &error);
    assert_no_error(error);
    g_log_set_handler(nullptr, G_LOG_LEVEL_MESSAGE, say_nothing, nullptr);
}

void timed_stop(void)
{
    http_stop(parts.http);
    postman_stop(parts.postman);
    service_close(parts.service);
    templates_free(parts.templates);
    g_object_unref(parts.socket);
    g_free(parts.maildir);
    g_free(timed_daemon.data);
    g_free(timed_daemon.url);
}

void timed_go_to(const char *time)
{
    Instant instant = 0;
    ck_assert(instant_parse(time, &instant));
    now = instant;
    /* A campaign that the postman has locked for a moment is passed over, and stays due. */
    for (Instant due = instant; due && due <= instant;) {
        g_autoptr(GError) error = nullptr;
        bool found = false;
        ck_assert(nightly_resolve_due(parts.service, &found, &error));
        g_autoptr(Db) db = pool_take(parts.service->pool, "", &error);
        ck_assert(store_next_deadline(db, &due, &error));
    }
}

void timed_reach(Club *club, const char *field)
{
    timed_go_to(field_text(club_ask(club, 200, "GET", club->gm, nullptr), field));
}

Club *timed_club(const char *options)
{
    Club *club = club_with(&timed_daemon, "long-road", options);
    club_enrol(club, "blue-1");
    club_enrol(club, "red-1");
    return club;
}
