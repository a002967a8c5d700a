/* Whatever dies, nothing that was acknowledged is lost, and the daemon recovers by itself. */
#include "tests/suites.h"
#include "tests/support/mailroom.h"
#include "tests/support/postgres.h"
#include "tests/support/traffic.h"
#include "tests/support/wire.h"

#include <glib/gstdio.h>
#include <signal.h>

enum { USUAL_KILLS = 6, LIFE_MILLISECONDS_MAX = 40 };

/* ETAPE_KILLS asks for a longer run. The moments follow from its number. */
START_TEST(the_daemon_is_killed_at_random_moments)
{
    const char *asked = g_getenv("ETAPE_KILLS");
    int kills = asked ? (int)g_ascii_strtoll(asked, nullptr, 10) : USUAL_KILLS;
    g_autoptr(GRand) random = g_rand_new_with_seed(kills);
    g_auto(Postgres) postgres = postgres_new();
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--database", postgres.url);
    g_autoptr(Traffic) traffic = traffic_new(&daemon);
    for (int i = 0; i < kills; i++) {
        traffic_start(traffic);
        traffic_await_days(traffic);
        g_usleep(g_rand_int_range(random, 0, LIFE_MILLISECONDS_MAX * 1000));
        daemon_signal(&daemon, SIGKILL);
        traffic_stop(traffic);
        DAEMON_START(&daemon, "--database", postgres.url);
    }
    g_autoptr(PGconn) sql = PQconnectdb(postgres.url);
    traffic_assert_nothing_is_lost(traffic, sql);
    if (asked)
        printf("%d kills, %d sheets, %d days\n", kills,
               (int)sql_run(sql, "SELECT count(*) FROM sheets"),
               (int)sql_run(sql, "SELECT count(*) FROM days WHERE day > 0"));
}
END_TEST

START_TEST(postgresql_is_killed_and_restarted)
{
    g_auto(Postgres) postgres = postgres_new();
    g_autoptr(PGconn) before = PQconnectdb(postgres.url);
    /* The daemon must not take this for leave to acknowledge what is not on disk. */
    sql_run(before, "ALTER ROLE etape SET synchronous_commit = off");
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--database", postgres.url);
    g_autoptr(Traffic) traffic = traffic_new(&daemon);
    traffic_start(traffic);
    traffic_await_days(traffic);
    postgres_kill(&postgres);
    traffic_await_refusal(traffic);
    WAIT_UNTIL(daemon_metric(&daemon, "database_up") == 0);
    postgres_start(&postgres);
    traffic_await_days(traffic);
    traffic_stop(traffic);
    g_autoptr(PGconn) sql = PQconnectdb(postgres.url);
    traffic_assert_nothing_is_lost(traffic, sql);
}
END_TEST

START_TEST(a_synchronous_standby_is_promoted)
{
    g_auto(Postgres) primary = postgres_new();
    g_auto(Postgres) standby = postgres_synchronous_standby(&primary);
    /* The standby comes first, and must be passed over while it takes no writes. */
    g_autofree char *both = g_strdup_printf("postgresql://etape@/postgres?host=%s,%s&port=5432",
                                            standby.data, primary.data);
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--database", both);
    g_autoptr(Traffic) traffic = traffic_new(&daemon);
    traffic_start(traffic);
    traffic_await_days(traffic);
    postgres_kill(&primary);
    traffic_await_refusal(traffic);
    g_autoptr(PGconn) sql = PQconnectdb(standby.url);
    ck_assert_int_eq(sql_run(sql, "SELECT pg_promote()::int"), 1);
    traffic_await_days(traffic);
    traffic_stop(traffic);
    traffic_assert_nothing_is_lost(traffic, sql);
}
END_TEST

/* Makes /dev/full the file of two tables that are still empty, or gives them real ones again. */
static void set_disk_full(const Postgres *postgres, bool full)
{
    g_autoptr(PGconn) sql = PQconnectdb(postgres->url);
    for (const char *const *table = (const char *const[]){"sheets", "outbox", nullptr}; *table;
         table++) {
        g_autofree char *file = g_strdup_printf(
            "%s/base/%d/%d", postgres->data,
            (int)sql_run(sql, "SELECT oid FROM pg_database WHERE datname = 'postgres'"),
            (int)sql_run(sql, "SELECT pg_relation_filenode('%s')", *table));
        g_autofree char *kept = g_strconcat(postgres->data, ".", *table, nullptr);
        g_autofree char *stand_in = g_strconcat(kept, ".full", nullptr);
        ck_assert(!full || (link(file, kept) == 0 && symlink("/dev/full", stand_in) == 0));
        ck_assert_int_eq(g_rename(full ? stand_in : kept, file), 0);
    }
    /* They still have the old files open. */
    sql_run(sql, "SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity"
                 " WHERE application_name = 'etape'");
}

static bool log_has(const Daemon *daemon, const char *words)
{
    g_autofree char *log = daemon_log(daemon);
    return strstr(log, words);
}

START_TEST(the_disk_is_full)
{
    g_auto(Postgres) postgres = postgres_new();
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--database", postgres.url);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    g_autoptr(Club) due = club_new(&daemon, "long-road");
    club_enrol(club, "blue-1");
    g_autoptr(PGconn) sql = PQconnectdb(postgres.url);
    sql_run(sql, "UPDATE seats SET email = 'blue@example.org' WHERE seat = 0");
    set_disk_full(&postgres, true);

    const Answer *refused = club_send(club, "blue-1", 1, 1, "I: MOVE P2");
    ck_assert_int_eq(refused->status, 503);
    assert_contains(refused->headers, "Retry-After");
    ck_assert(log_has(&daemon, "No space left on device"));
    club_read(club, nullptr, "reports/0.txt");
    club_set_deadline(due, 0);
    WAIT_UNTIL(log_has(&daemon, "Days cannot be resolved for now: Database: could not extend"));
    ck_assert_int_eq(club_open_day(due), 1);

    set_disk_full(&postgres, false);
    ck_assert_int_eq(club_send(club, "blue-1", 1, 1, "I: MOVE P2")->status, 201);
    mail_await(due, nullptr, "blue@", "Report of day 1");
}
END_TEST

START_TEST(the_relay_is_down)
{
    g_auto(Relay) relay = relay_start(0, nullptr);
    g_autofree char *smtp = g_strconcat("--smtp=smtp://", relay.address, nullptr);
    g_auto(Postgres) postgres = postgres_new();
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--database", postgres.url, smtp, "--mail-from=etape@example.org");
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    Mail invitation = mail_invite(club, relay.folder, "blue-1", "blue@example.org");
    WAIT_UNTIL(daemon_metric(&daemon, "outbox_depth") == 0);
    relay_stop(&relay);
    ck_assert_str_eq(mail_post(club, mail_answer(club, &invitation, "\nI: HOLD\nEND\n")), "filed");
    club_resolve(club, 1);
    WAIT_UNTIL(log_has(&daemon, "Mail cannot be sent for now"));
    ck_assert_double_eq(daemon_metric(&daemon, "outbox_depth"), 2);
    relay_restart(&relay);
    mail_await(club, relay.folder, "blue@", "Receipt");
    mail_await(club, relay.folder, "blue@", "Report of day 1");
    ck_assert_int_eq(club_open_day(club), 2);
}
END_TEST

Suite *suite_outages(void)
{
    Suite *suite = suite_create("outages");
    tcase_add_test(suite_add_case(suite, "kills"), the_daemon_is_killed_at_random_moments);
    TCase *tests = suite_add_case(suite, "outages");
    tcase_add_test(tests, postgresql_is_killed_and_restarted);
    tcase_add_test(tests, a_synchronous_standby_is_promoted);
    tcase_add_test(tests, the_disk_is_full);
    tcase_add_test(tests, the_relay_is_down);
    return suite;
}
