/* The log and the metrics. */
#include "server/base/log.h"
#include "tests/suites.h"
#include "tests/support/mailroom.h"
#include "tests/support/wire.h"

static const char *log_of(Club *club)
{
    return arena_own(club->arena, daemon_log(club->daemon), g_free);
}

/* The start of the log's line about the request that this answers, from its id on. */
static const char *line_about(Club *club, const Answer *answer, const char *rest)
{
    static const char header[] = "X-Request-Id: ";
    const char *id = strstr(answer->headers, header);
    ck_assert_ptr_nonnull(id);
    return arena_printf(club->arena, "%.16s %s", id + strlen(header), rest);
}

START_TEST(a_failure_is_found_in_the_log_by_its_request_id)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    sql_run(sql, "ALTER TABLE entries RENAME TO mislaid");
    const Answer *failed = club_expect(club, 500, "GET rulings", club->gm, nullptr);
    sql_run(sql, "ALTER TABLE mislaid RENAME TO entries");
    assert_lacks(failed->text, "entries");
    assert_contains(log_of(club),
                    line_about(club, failed, "warning: GET /api/v1/campaigns/*/rulings 500 "));
    assert_contains(log_of(club), arena_printf(club->arena, "in %s: Database: ", club->slug));
    assert_lacks(log_of(club), line_about(club, club_call(club, "GET", nullptr, nullptr), ""));
}
END_TEST

START_TEST(the_log_holds_no_secrets)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    Mail mail = mail_invite(club, nullptr, "blue-1", "blue@example.org");
    const char *link = strstr(mail.text, "/invite/") + strlen("/invite/");
    const char *code = arena_printf(club->arena, "%.40s", link);
    const char *voucher = arena_printf(club->arena, "%.20s", strchr(mail.reply_to, '@') - 20);
    club_expect(club, 200,
                arena_printf(club->arena, "POST /api/v1/mail?recipient=%s", mail.reply_to),
                shared_daemon.operator_token, mail_answer(club, &mail, "\nHELP\n"));
    const char *accept = arena_printf(club->arena, "POST /api/v1/invitations/%s", code);
    const Answer *accepted = club_expect(club, 200, accept, nullptr, "");
    club_expect(club, 404, arena_printf(club->arena, "GET /invite/%s/", code), club->gm, nullptr);
    club_expect(club, 404, arena_printf(club->arena, "GET /c/%s", club->gm), nullptr, nullptr);

    const char *log = log_of(club);
    assert_contains(log, line_about(club, accepted, "POST /api/v1/invitations/* 200 "));
    const char *const secrets[] = {code,
                                   voucher,
                                   field_text(accepted->json, "token"),
                                   club->gm,
                                   shared_daemon.operator_token,
                                   "(hidden)"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++)
        assert_lacks(log, secrets[i]);

    /* If another program's words should quote them. */
    g_autofree char *quoted = log_hide_secrets(
        arena_printf(club->arena, "550 %s: %s in campaign-12345678", mail.reply_to, club->gm));
    assert_contains(quoted, "-(hidden)@localhost: (hidden) in campaign-12345678");
}
END_TEST

START_TEST(a_bad_database_url_is_not_quoted)
{
    g_autofree char *folder = scratch_folder();
    g_setenv("ASAN_OPTIONS", "detect_leaks=0", true);
    g_auto(Ran) ran = RUN(nullptr, (BUILD_ROOT "/etape"), "serve", "--listen=127.0.0.1:0", "--data",
                          folder, "--database=postgresql://etape:swordfish%@127.0.0.1/etape");
    assert_contains(ran.err, "--database needs");
    assert_lacks(ran.err, "swordfish");
}
END_TEST

START_TEST(the_metrics_show_a_day_that_is_overdue_and_mail_that_waits)
{
    const Daemon *daemon = &shared_daemon;
    g_autoptr(Club) club = club_new(daemon, "long-road");
    club_expect(club, 401, "GET /metrics", nullptr, nullptr);
    club_expect(club, 403, "GET /metrics", club->gm, nullptr);
    ck_assert_double_eq(daemon_metric(daemon, "overdue_days"), 0);
    double refused = daemon_metric(daemon, "http_answers_total{status=\"4xx\"}");
    double writes = daemon_metric(daemon, "http_write_seconds_bucket{le=\"+Inf\"}");
    club_expect(club, 401, "POST orders", nullptr, "unsigned");
    ck_assert_double_eq(daemon_metric(daemon, "http_answers_total{status=\"4xx\"}"), refused + 1);
    ck_assert_double_eq(daemon_metric(daemon, "http_write_seconds_count"), writes + 1);

    g_autoptr(PGconn) blocker = sql_connect(daemon);
    g_autoptr(PGconn) sql = sql_connect(daemon);
    sql_run(blocker, "BEGIN; LOCK days IN SHARE MODE");
    sql_run(sql, "UPDATE campaigns SET next_deadline = now() - interval '90 s' WHERE slug = '%s'",
            club->slug);
    sql_run(sql,
            "INSERT INTO outbox (campaign, kind, recipient, day, due_at, queued_at)"
            " SELECT id, 'notice', 'gm@example.org', 1, now() + '1 day', now() - interval '1 hour'"
            " FROM campaigns WHERE slug = '%s'",
            club->slug);
    ck_assert_double_eq(daemon_metric(daemon, "overdue_days"), 1);
    ck_assert_double_ge(daemon_metric(daemon, "overdue_seconds"), 90);
    ck_assert_double_ge(daemon_metric(daemon, "outbox_oldest_seconds"), 3600);
    WAIT_UNTIL(daemon_metric(daemon, "outbox_depth") == 1);
    sql_run(blocker, "COMMIT");
    WAIT_UNTIL(daemon_metric(daemon, "day_seconds_count") == 1);
    ck_assert_double_eq(daemon_metric(daemon, "overdue_days"), 0);
}
END_TEST

Suite *suite_monitoring(void)
{
    Suite *suite = suite_create("monitoring");
    TCase *tests = suite_add_case(suite, "monitoring");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, a_failure_is_found_in_the_log_by_its_request_id);
    tcase_add_test(tests, the_log_holds_no_secrets);
    tcase_add_test(tests, a_bad_database_url_is_not_quoted);
    tcase_add_test(tests, the_metrics_show_a_day_that_is_overdue_and_mail_that_waits);
    return suite;
}
