/* Mail going out, through a real SMTP server. */
#include "tests/suites.h"
#include "tests/support/mailroom.h"

#include <signal.h>

#define FROM "--mail-from=etape@example.org"

static void start_with(Daemon *daemon, const Relay *relay)
{
    g_autofree char *smtp = g_strconcat("--smtp=smtp://", relay->address, nullptr);
    DAEMON_START(daemon, smtp, FROM);
}

START_TEST(a_whole_campaign_is_played_by_mail)
{
    g_auto(Relay) relay = relay_start(0, nullptr);
    g_auto(Daemon) daemon = {};
    start_with(&daemon, &relay);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    Mail mails[] = {mail_invite(club, relay.folder, "blue-1", "blue@example.org"),
                    mail_invite(club, relay.folder, "red-1", "red@example.org")};
    const char *const first_orders[] = {"\nI: MOVE Benavente\nEND\n", "\nX: HOLD\nEND\n"};
    for (int day = 1; day <= 12; day++) {
        for (int i = 0; i < 2; i++) {
            mail_post(club, mail_answer(club, &mails[i], day == 1 ? first_orders[i] : "\nEND\n"));
            mail_await(club, relay.folder, mails[i].to,
                       arena_printf(club->arena, "Receipt for day %d,", day));
        }
        club_resolve(club, day);
        for (int i = 0; i < 2; i++)
            mails[i] = mail_await(club, relay.folder, mails[i].to,
                                  arena_printf(club->arena, "Report of day %d", day));
        if (day == 1) {
            assert_contains(mails[0].text, "went from Astorga (A2) to D2");
            assert_lacks(mails[1].text, "First Corps");
            assert_contains(mails[0].raw, "image/png");
            assert_contains(mails[0].raw, "text/html");
        }
    }
    assert_contains(mails[0].text, "The campaign is over");
    assert_contains(mails[0].text, "THE END. Blue has won.");
}
END_TEST

START_TEST(mail_is_retried_with_the_same_id)
{
    g_auto(Relay) relay = relay_start(2, nullptr);
    g_auto(Daemon) daemon = {};
    start_with(&daemon, &relay);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    Mail mail = mail_invite(club, relay.folder, "blue-1", "blue@example.org");
    g_autofree char *first =
        read_text(arena_printf(club->arena, "%s/deferred/000001", relay.folder));
    assert_contains(mail.id, "@");
    assert_contains(first, mail.id);
    ck_assert_int_eq(club_open_day(club), 1);
}
END_TEST

START_TEST(a_final_failure_is_shown_to_the_gm_who_can_resend)
{
    g_auto(Relay) relay = relay_start(0, nullptr);
    g_auto(Daemon) daemon = {};
    start_with(&daemon, &relay);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    club_expect(club, 200, "PATCH ", club->gm, "{\"gm_email\": \"gm@example.org\"}");
    club_expect(club, 200, "PATCH seats/blue-1", club->gm, "{\"email\": \"nobody@example.org\"}");
    assert_contains(mail_await(club, relay.folder, "gm@", "Notice").text, "nobody@example.org");
    assert_contains(club_expect(club, 200, "GET mail", club->gm, nullptr)->text, "No such user");
    club_expect(club, 403, "GET mail", club_token(club, "red-1"), nullptr);
    club_expect(club, 200, "POST mail/1/resend", club->gm, nullptr);
    assert_contains(mail_await(club, relay.folder, "gm@", "Notice").text, "nobody@example.org");
}
END_TEST

START_TEST(a_relay_is_trusted_only_with_its_own_certificate)
{
    g_autofree char *folder = scratch_folder();
    g_auto(Ran) made = RUN(nullptr, "sh", "-ec",
                           ("cd \"$0\"; for name in right wrong; do openssl req -x509 -newkey "
                            "ed25519 -nodes -subj /CN=$name "
                            "-addext subjectAltName=IP:127.0.0.1 -keyout $name.key -out $name; "
                            "done; cat right.key right >pem"),
                           folder);
    ck_assert_msg(made.status == 0, "%s", made.err);
    g_autofree char *pem = g_build_filename(folder, "pem", nullptr);
    g_auto(Relay) relay = relay_start(0, pem);
    g_autofree char *smtp = g_strconcat("--smtp=smtp://club:secret@", relay.address, nullptr);
    g_autofree char *wrong = g_strdup_printf("--mail-ca=%s/wrong", folder);
    g_autofree char *right = g_strdup_printf("--mail-ca=%s/right", folder);
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, smtp, FROM, wrong);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    club_expect(club, 200, "PATCH seats/blue-1", club->gm, "{\"email\": \"blue@example.org\"}");
    WAIT_UNTIL(strstr(club_call(club, "GET mail", club->gm, nullptr)->text, "certificate"));
    g_autofree char *log = daemon_log(&daemon);
    assert_lacks(log, "secret");
    daemon_signal(&daemon, SIGTERM);
    DAEMON_START(&daemon, smtp, FROM, right);
    assert_contains(mail_await(club, relay.folder, "blue@", "invitation").text, "invited");
}
END_TEST

START_TEST(there_is_one_reminder_a_deadline)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    mail_invite(club, nullptr, "blue-1", "blue@example.org");
    Mail red = mail_invite(club, nullptr, "red-1", "red@example.org");
    mail_post(club, mail_answer(club, &red, "\nEND\n"));
    club_set_deadline(club, G_TIME_SPAN_HOUR);
    assert_contains(mail_await(club, nullptr, "blue@", "Reminder").text, "(UTC)");
    daemon_signal(&daemon, SIGTERM);
    DAEMON_START(&daemon, nullptr);
    club_set_deadline(club, 2 * G_TIME_SPAN_HOUR);
    mail_await(club, nullptr, "blue@", "Reminder");
    g_autoptr(PGconn) sql = sql_connect(&daemon);
    ck_assert_int_eq(sql_run(sql, "SELECT count(*) - count(DISTINCT details) FROM outbox WHERE "
                                  "kind = 'reminder' AND recipient LIKE 'blue@%%'"),
                     0);
}
END_TEST

static const char *request_in(Club *club, const Mail *mail, const char *path)
{
    const char *link = strstr(mail->text, path);
    ck_assert_ptr_nonnull(link);
    return arena_printf(club->arena, "POST %.*s", (int)strcspn(link, "\r\n"), link);
}

START_TEST(a_spectator_subscribes_and_unsubscribes)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    club_expect(club, 200, arena_printf(club->arena, "POST /c/%s/subscribe", club->slug), nullptr,
                "email=reader%40example.org");
    Mail request = mail_await(club, nullptr, "reader@", "Confirm");
    club_expect(club, 200, request_in(club, &request, "/subscribe/"), nullptr, "");
    for (int day = 1; day <= 4; day++)
        club_resolve(club, day);
    Mail gazette = mail_await(club, nullptr, "reader@", "gazette of day");
    assert_contains(gazette.raw, "List-Unsubscribe-Post: List-Unsubscribe=One-Click");
    club_expect(club, 200, request_in(club, &gazette, "/unsubscribe/"), nullptr,
                "List-Unsubscribe=One-Click");
    g_autoptr(PGconn) sql = sql_connect(&daemon);
    gint64 last = sql_run(sql, "SELECT coalesce(max(id), 0) FROM outbox");
    club_resolve(club, 5);
    ck_assert_int_eq(sql_run(sql, "SELECT coalesce(max(id), 0) FROM outbox"), last);
}
END_TEST

START_TEST(the_last_gazette_by_mail_says_how_the_campaign_was_decided)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, nullptr);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    club_expect(club, 200, arena_printf(club->arena, "POST /c/%s/subscribe", club->slug), nullptr,
                "email=reader%40example.org");
    Mail request = mail_await(club, nullptr, "reader@", "Confirm");
    club_expect(club, 200, request_in(club, &request, "/subscribe/"), nullptr, "");
    club_rule(club, "{'reason': 'Beaten', 'concede': 'red'}");
    assert_contains(mail_await(club, nullptr, "reader@", "gazette of day").text, "conceded.");
}
END_TEST

Suite *suite_mail_out(void)
{
    Suite *suite = suite_create("mail-out");
    TCase *tests = suite_add_case(suite, "mail-out");
    tcase_add_test(tests, a_whole_campaign_is_played_by_mail);
    tcase_add_test(tests, mail_is_retried_with_the_same_id);
    tcase_add_test(tests, a_final_failure_is_shown_to_the_gm_who_can_resend);
    tcase_add_test(tests, a_relay_is_trusted_only_with_its_own_certificate);
    tcase_add_test(tests, there_is_one_reminder_a_deadline);
    tcase_add_test(tests, the_last_gazette_by_mail_says_how_the_campaign_was_decided);
    tcase_add_test(tests, a_spectator_subscribes_and_unsubscribes);
    return suite;
}
