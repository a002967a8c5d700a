/* Orders through a real Postfix and a real Dovecot. Starting them needs root. */
#include "server/mail/letter.h"
#include "tests/suites.h"
#include "tests/support/mailroom.h"
#include "tests/support/postgres.h"

#include <signal.h>

#define MAIL_SERVER (SOURCE_ROOT "/tests/support/mail-server")
#define FROM "--mail-from=etape@example.org"

/* Made outside the test's own process, so that its server is stopped however the test ends. */
static char *folder;

static void make_folder(void)
{
    folder = scratch_folder();
}

static void stop_server(void)
{
    g_auto(Ran) stopped = RUN(nullptr, MAIL_SERVER, "stop", folder);
    fputs(stopped.status ? stopped.err : "", stderr);
    g_free(folder);
}

START_TEST(orders_come_through_a_postfix_pipe)
{
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, FROM);
    g_autofree char *token = g_build_filename(daemon.data, "gateway.token", nullptr);
    g_auto(Ran) port =
        RUN(nullptr, MAIL_SERVER, "postfix", folder, (BUILD_ROOT "/etape"), daemon.url, token);
    ck_assert_msg(port.status == 0, "%s", port.err);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    Mail invitation = mail_invite(club, nullptr, "blue-1", "blue@example.net");
    g_auto(Ran) sent = RUN(mail_answer(club, &invitation, "\nI: MOVE Benavente\nEND\n"), "swaks",
                           "--server", "127.0.0.1", "--port", port.out, "--helo", "example.net",
                           "--from", invitation.to, "--to", invitation.reply_to, "--data", "-");
    ck_assert_msg(sent.status == 0, "%s%s", sent.out, sent.err);
    assert_contains(mail_await(club, nullptr, "blue@", "Receipt").text, "I: MOVE Benavente");
}
END_TEST

static char *start_dovecot(void)
{
    g_auto(Ran) port = RUN(nullptr, MAIL_SERVER, "dovecot", folder);
    ck_assert_msg(port.status == 0, "%s", port.err);
    return g_strconcat("--imap=imap://club:secret@127.0.0.1:", port.out, nullptr);
}

static void put_in_mailbox(Club *club, int number, const char *message)
{
    const char *draft = arena_printf(club->arena, "%s/Maildir/tmp/%d", folder, number);
    ck_assert(
        g_file_set_contents_full(draft, message, -1, G_FILE_SET_CONTENTS_NONE, 0644, nullptr));
    ck_assert_int_eq(rename(draft, arena_printf(club->arena, "%s/Maildir/new/%d", folder, number)),
                     0);
}

START_TEST(a_dovecot_mailbox_is_read_at_the_deadline)
{
    g_autofree char *imap = start_dovecot();
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, FROM, imap);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    Mail blue = mail_invite(club, nullptr, "blue-1", "blue@example.net");
    Mail red = mail_invite(club, nullptr, "red-1", "red@example.net");
    g_autofree char *long_body = g_strnfill(MAIL_BYTES_MAX, '\n');
    put_in_mailbox(club, 1, mail_answer(club, &red, long_body));
    put_in_mailbox(club, 2, mail_answer(club, &blue, "\nI: MOVE Benavente\nEND\n"));
    club_set_deadline(club, G_TIME_SPAN_SECOND);
    assert_contains(mail_await(club, nullptr, "blue@", "Report of day 1").text,
                    "went from Astorga (A2) to D2");
    assert_contains(mail_await(club, nullptr, "red@", "not used").text,
                    "limit for a mail is 10 MB");
}
END_TEST

START_TEST(mail_that_waited_out_a_short_outage_counts)
{
    g_autofree char *imap = start_dovecot();
    g_auto(Postgres) postgres = postgres_new();
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, FROM, imap, "--database", postgres.url);
    g_autoptr(Club) club = club_new(&daemon, "long-road");
    Mail invitation = mail_invite(club, nullptr, "blue-1", "blue@example.net");
    daemon_signal(&daemon, SIGTERM);
    put_in_mailbox(club, 1, mail_answer(club, &invitation, "\nI: MOVE Benavente\nEND\n"));
    g_autoptr(PGconn) sql = PQconnectdb(postgres.url);
    sql_run(sql, "UPDATE campaigns SET next_deadline = now() - interval '5 minutes'");
    DAEMON_START(&daemon, FROM, imap, "--database", postgres.url);
    assert_contains(mail_await(club, nullptr, "blue@", "Report of day 1").text,
                    "went from Astorga (A2) to D2");
}
END_TEST

Suite *suite_mail_servers(void)
{
    Suite *suite = suite_create("mail-servers");
    const TTest *const tests[] = {orders_come_through_a_postfix_pipe,
                                  a_dovecot_mailbox_is_read_at_the_deadline,
                                  mail_that_waited_out_a_short_outage_counts};
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
        TCase *one = suite_add_case(suite, tests[i]->name);
        tcase_add_unchecked_fixture(one, make_folder, stop_server);
        tcase_add_test(one, tests[i]);
    }
    return suite;
}
