/* Several daemons on one database. */
#include "tests/suites.h"
#include "tests/support/wire.h"

#include <signal.h>

static void start_guest(Daemon *daemon, const char *name)
{
    g_autofree char *database = daemon_database(&shared_daemon, "postgres");
    g_autofree char *named = g_strconcat(database, "&application_name=", name, nullptr);
    DAEMON_START(daemon, "--database", named);
}

START_TEST(three_daemons_share_200_days_and_their_mail_though_one_dies)
{
    enum { CAMPAIGNS = 200, MAILED = 10 };
    g_auto(Daemon) second = {};
    g_auto(Daemon) third = {};
    start_guest(&second, "second");
    start_guest(&third, "third");
    for (int i = 0; i < CAMPAIGNS; i++)
        club_free(club_new(&shared_daemon, "long-road"));
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    g_autoptr(PGconn) blocker = sql_connect(&shared_daemon);
    sql_run(sql, "UPDATE seats SET email = 'blue@example.org' WHERE seat = 0 AND campaign <= %d",
            MAILED);

    /* Each has days half done when the third is killed. */
    sql_run(blocker, "BEGIN; LOCK days IN SHARE MODE");
    sql_run(sql, "UPDATE campaigns SET next_deadline = now()");
    WAIT_UNTIL(sql_run(sql, "SELECT count(DISTINCT application_name) FROM pg_stat_activity"
                            " WHERE wait_event_type = 'Lock'") == 3);
    daemon_signal(&third, SIGKILL);
    sql_run(blocker, "COMMIT");

    WAIT_UNTIL(daemon_metric(&shared_daemon, "day_seconds_count") +
                       daemon_metric(&second, "day_seconds_count") >=
                   CAMPAIGNS &&
               daemon_metric(&second, "outbox_depth") == 0);
    ck_assert_int_eq(sql_run(sql, "SELECT count(*) FROM campaigns WHERE day = 2"), CAMPAIGNS);
    ck_assert_int_eq(sql_run(sql, "SELECT count(*) FROM days WHERE day > 0"), CAMPAIGNS);
    ck_assert_double_gt(daemon_metric(&second, "day_seconds_count"), 0);
    ck_assert_double_eq(daemon_metric(&shared_daemon, "mails_sent_total") +
                            daemon_metric(&second, "mails_sent_total"),
                        MAILED);
}
END_TEST

START_TEST(a_revocation_and_a_rollback_hold_on_every_daemon_at_once)
{
    g_auto(Daemon) second = {};
    start_guest(&second, "second");
    g_autoptr(Club) here = club_new(&shared_daemon, "long-road");
    Club there = *here;
    there.daemon = &second;
    const char *token = club_token(here, "blue-1");
    club_enrol(here, "blue-1");
    ck_assert_int_eq(club_send(&there, "blue-1", 1, 1, "I: MOVE P2")->status, 201);
    club_resolve(here, 1);
    const char *first = club_read(&there, token, "reports/1.json");
    ck_assert_str_eq(club_unit_text(&there, 1, "I", "square"), "D2");

    club_ask(here, 200, "POST rollback", here->gm, "{'to_day': 1, 'reason': 'A slip'}");
    club_expect(&there, 404, "GET reports/1.json", token, nullptr);
    ck_assert_int_eq(club_send(&there, "blue-1", 1, 2, "I: MOVE B2")->status, 201);
    club_resolve(here, 1);
    ck_assert_str_eq(club_unit_text(&there, 1, "I", "square"), "B2");
    ck_assert_str_ne(club_read(&there, token, "reports/1.json"), first);

    club_ask(here, 200, "POST seats/blue-1/replace", here->gm, "{}");
    club_expect(&there, 401, "GET reports/1.json", token, nullptr);
    ck_assert_int_eq(club_send(&there, "blue-1", 2, 1, "I: HOLD")->status, 403);
}
END_TEST

Suite *suite_daemons(void)
{
    Suite *suite = suite_create("daemons");
    TCase *tests = suite_add_case(suite, "daemons");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, three_daemons_share_200_days_and_their_mail_though_one_dies);
    tcase_add_test(tests, a_revocation_and_a_rollback_hold_on_every_daemon_at_once);
    return suite;
}
