/* Mail coming in: what mail programs send, and what must change nothing. */
#include "server/auth/armour.h"
#include "tests/suites.h"
#include "tests/support/mailroom.h"

#define ORDERS "I: MOVE Benavente, Sahagún THEN RESUPPLY\nEND\n"

typedef struct {
    Club *club;
    const char *address;
    Mail invitation;
} Table;

static Table table;

static void sit_down(void)
{
    table.club = club_new(&shared_daemon, "long-road");
    table.address = arena_printf(table.club->arena, "%s@example.org", table.club->slug);
    table.invitation = mail_invite(table.club, nullptr, "blue-1", table.address);
}

static void get_up(void)
{
    club_free(table.club);
}

static const char *reply(const char *rest)
{
    return mail_post(table.club, mail_answer(table.club, &table.invitation, rest));
}

static const char *next_text(const char *subject)
{
    return mail_await(table.club, nullptr, table.address, subject).text;
}

static const char *on_file(void)
{
    return club_call(table.club, "GET orders/1", club_token(table.club, "blue-1"), nullptr)->text;
}

static const char *const same_orders[] = {
    ("\n" ORDERS),
    ("Content-Type: text/plain; charset=iso-8859-1\n\n"
     "I: MOVE Benavente, Sahag\xfan THEN RESUPPLY\nEND\n"),
    ("Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
     "I: MOVE Benav=\nente, Sahagu=CC=81n THEN RESUPPLY\nEND\n"),
    ("Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: base64\n\n"
     "STogTU9WRSBCZW5hdmVudGUsIFNhaGFnw7puIFRIRU4gUkVTVVBQTFkKRU5ECg==\n"),
    ("Content-Type: text/plain; charset=utf-8; format=flowed\n\n"
     "I: MOVE Benavente, \nSahagún THEN \nRESUPPLY\nEND\n"),
    "\nI: MOVE Benavente,\nSahagún THEN\nRESUPPLY\nEND\n",
    "\nI: MOVE Benavente, “Sahagún” THEN RESUPPLY.\nEnd\n",
    ("Content-Type: text/html\n\n"
     "<div>I:&nbsp;MOVE Benavente, Sahag&uacute;n THEN RESUPPLY</div><div>END</div>"
     "<div class=gmail_quote><blockquote>I: HOLD<br>II: MOVE A1<br>END</blockquote></div>"),
    ("Content-Type: multipart/mixed; boundary=a\n\n"
     "--a\nContent-Type: multipart/alternative; boundary=b\n\n"
     "--b\nContent-Type: text/plain; charset=utf-8\n\n" ORDERS
     "--b\nContent-Type: text/html\n\n<p>I</p>\n--b--\n--a--\n"),
    ("\nDear umpire,\n\n" ORDERS "\nSent from my phone\n\n"
     "On Monday, Etape wrote:\n> I: HOLD\n> II: MOVE A1\n> END\n"),
    ("\n" ORDERS "\n-----Original Message-----\nFrom: Etape\nSent: Monday\n\nII: MOVE A1\nEND\n"),
};

START_TEST(what_mail_programs_send_gives_the_same_orders)
{
    ck_assert_str_eq(reply(same_orders[_i]), "filed");
    Mail receipt = mail_await(table.club, nullptr, table.address, "Receipt for day 1, revision 1");
    assert_lacks(receipt.subject, "refused");
    assert_contains(receipt.text, "I: MOVE Benavente, Sahagún THEN RESUPPLY");
    assert_lacks(receipt.text, "MOVE A1");
}
END_TEST

START_TEST(a_reply_changes_only_the_units_that_it_names)
{
    reply("\nI: MOVE B2\nII: MOVE G1\nEND\n");
    reply("\nII: MOVE H2\nEND\n");
    const char *receipt = next_text("revision 2");
    assert_contains(receipt, "I: MOVE B2");
    assert_contains(receipt, "II: MOVE Benavente");
    assert_lacks(receipt, "MOVE G1");
}
END_TEST

START_TEST(a_message_delivered_twice_counts_once)
{
    const char *message = mail_answer(table.club, &table.invitation, "\n" ORDERS);
    ck_assert_str_eq(mail_post(table.club, message), "filed");
    reply("\nI: MOVE B2\nEND\n");
    ck_assert_str_eq(mail_post(table.club, message), "duplicate");
    assert_contains(on_file(), "MOVE B2");
}
END_TEST

static const struct {
    const char *rest, *cause;
} unusable[] = {
    {"\nI: MOVE C2\n", "END"},
    {"\nThanks!\n", "no orders"},
    {"\nOn Monday, Etape wrote:\n> DAY 1\n> I: MOVE C2\n> END\n", "inside the quoted"},
    {"Date: Mon, 1 Jan 2024 10:00:00 +0000\n\nI: MOVE C2\nEND\n", "before revision 1"},
};

START_TEST(unusable_mail_is_answered_and_the_earlier_sheet_stands)
{
    club_enrol(table.club, "blue-1");
    club_send(table.club, "blue-1", 1, 1, "I: MOVE B2");
    ck_assert_str_eq(reply(unusable[_i].rest), "answered");
    g_autofree char *text = g_strdelimit(g_strdup(next_text("not used")), "\n", ' ');
    *strstr(text, "To give orders") = '\0';
    assert_contains(text, unusable[_i].cause);
    assert_contains(on_file(), "MOVE B2");
    const Answer *post = club_expect(table.club, 200, "GET mail", table.club->gm, nullptr);
    ck_assert_int_eq(json_array_size(json_object_get(post->json, "unread")), 1);
}
END_TEST

static const char *const automatic[] = {
    "Auto-Submitted: auto-replied\n\n" ORDERS,
    "Precedence: bulk\n\n" ORDERS,
    "Return-Path: <>\n\n" ORDERS,
    "Content-Type: multipart/report; boundary=a\n\n--a\n\n" ORDERS "--a--\n",
};

START_TEST(automatic_mail_changes_nothing)
{
    ck_assert_str_eq(reply(automatic[_i]), "ignored");
    assert_contains(on_file(), "no sheet");
}
END_TEST

START_TEST(strangers_and_our_own_mail_change_nothing)
{
    ck_assert_str_eq(mail_post(table.club, table.invitation.raw), "ignored");
    table.invitation.to = "stranger@example.org";
    ck_assert_str_eq(reply("\n" ORDERS), "ignored");
    assert_contains(on_file(), "no sheet");
    table.invitation.to = arena_own(table.club->arena, g_ascii_strup(table.address, -1), g_free);
    ck_assert_str_eq(reply("\n" ORDERS), "filed");
}
END_TEST

START_TEST(a_forged_from_without_the_reply_address_files_nothing)
{
    table.invitation.reply_to = "etape@localhost";
    ck_assert_str_eq(reply("\n" ORDERS), "answered");
    assert_contains(on_file(), "no sheet");
}
END_TEST

START_TEST(a_reply_to_an_old_report_names_the_open_day)
{
    club_resolve(table.club, 1);
    ck_assert_str_eq(reply("\n" ORDERS), "answered");
    assert_contains(next_text("not used"), "ay 2");
}
END_TEST

START_TEST(a_replaced_player_is_a_stranger)
{
    club_expect(table.club, 200, "POST seats/blue-1/replace", table.club->gm, nullptr);
    ck_assert_str_eq(reply("\n" ORDERS), "ignored");
    assert_contains(mail_invite(table.club, nullptr, "blue-1", "newcomer@example.org").text,
                    "invited");
}
END_TEST

static const char *armour_of(int revision, const char *lines, const char *line_break)
{
    const char *sheet =
        club_sign(table.club, "blue-1", club_sheet(table.club, "blue-1", 1, revision, lines));
    g_autoptr(GBytes) bytes = g_bytes_new_static(sheet, strlen(sheet));
    g_autofree char *armour = armour_wrap(bytes);
    g_autoptr(GString) text = g_string_new(armour);
    g_string_replace(text, "\n", line_break, 0);
    return arena_printf(table.club->arena, "\n%s%s", line_break, text->str);
}

static const char *const line_breaks[] = {"\n", "  \r\n", "\n> ", " "};

START_TEST(armour_survives_rewrapping)
{
    club_enrol(table.club, "blue-1");
    ck_assert_str_eq(reply(armour_of(1, "I: MOVE Sahagún", line_breaks[_i])), "filed");
    assert_contains(on_file(), "MOVE Sahagún");
}
END_TEST

static const char *const around_a_signed_sheet[][2] = {
    {"\nHere they are.\n\n", "\nRegards\n"},
    {("Content-Type: multipart/mixed; boundary=a\n\n--a\n\nAttached.\n"
      "--a\nContent-Type: application/octet-stream\nContent-Disposition: attachment\n\n"),
     "\n--a--\n"},
};

START_TEST(a_signed_sheet_is_taken_where_plain_replies_are_not)
{
    club_expect(table.club, 200, "PATCH ", table.club->gm, "{\"require_signatures\": true}");
    ck_assert_str_eq(reply("\n" ORDERS), "answered");
    assert_contains(next_text("not used"), "only signed sheets");
    club_enrol(table.club, "blue-1");
    const char *sheet =
        club_sign(table.club, "blue-1", club_sheet(table.club, "blue-1", 1, 1, "I: MOVE Sahagún"));
    const char *const *around = around_a_signed_sheet[_i];
    ck_assert_str_eq(reply(arena_printf(table.club->arena, "%s%s%s", around[0], sheet, around[1])),
                     "filed");
    assert_contains(on_file(), "MOVE Sahagún");
}
END_TEST

START_TEST(etape_sign_makes_armour_that_is_taken)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *key = g_build_filename(folder, "key", nullptr);
    g_auto(Ran) made = RUN(nullptr, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key);
    ck_assert_int_eq(made.status, 0);
    g_autofree char *line = read_text(arena_printf(table.club->arena, "%s.pub", key));
    club_expect(table.club, 201, "POST seats/blue-1/keys", club_token(table.club, "blue-1"), line);
    g_auto(Ran) armour = RUN(club_sheet(table.club, "blue-1", 1, 1, "I: MOVE B2"),
                             (BUILD_ROOT "/etape"), "sign", "--key", key);
    ck_assert_str_eq(reply(arena_printf(table.club->arena, "\n%s", armour.out)), "filed");
    assert_contains(on_file(), "MOVE B2");
}
END_TEST

START_TEST(a_players_text_never_becomes_a_header)
{
    table.invitation.subject = "=?utf-8?q?x=0D=0ABcc:_other@example.org?=";
    reply("Reply-To: other@example.org\n\nThanks!\n");
    assert_lacks(mail_await(table.club, nullptr, table.address, "not used").raw, "other@");
}
END_TEST

START_TEST(slow_signed_mail_does_not_beat_a_newer_sheet)
{
    club_enrol(table.club, "blue-1");
    club_send(table.club, "blue-1", 1, 2, "I: MOVE B2");
    ck_assert_str_eq(reply(armour_of(1, "I: MOVE C2", "\n")), "answered");
    assert_contains(next_text("not used"), "Revision 2 is on file");
    assert_contains(on_file(), "MOVE B2");
}
END_TEST

static const struct {
    const char *rest, *subject, *text;
} commands[] = {
    {"\nhelp\n", "Help", "STATUS"},
    {"\nStatus\n", "Status", "No sheet"},
    {"\nREPORT\n", "Your briefing", "First Corps"},
    {"\nlink\n", "sign-in link", "http://"},
};

START_TEST(commands_are_answered)
{
    ck_assert_str_eq(reply(commands[_i].rest), "answered");
    assert_contains(next_text(commands[_i].subject), commands[_i].text);
}
END_TEST

START_TEST(answers_are_rate_limited)
{
    for (int i = 0; i < 50; i++)
        reply("\nhelp\n");
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    ck_assert_int_eq(
        sql_run(sql, "SELECT count(*) FROM outbox WHERE kind = 'answer' AND recipient = '%s'",
                table.address),
        40);
}
END_TEST

START_TEST(the_pipe_says_whether_to_try_again)
{
    const char *message = mail_answer(table.club, &table.invitation, "\n" ORDERS);
    g_autofree char *token = g_build_filename(shared_daemon.data, "gateway.token", nullptr);
    g_auto(Ran) refused = RUN(message, (BUILD_ROOT "/etape"), "mail-in", "--url", shared_daemon.url,
                              "--token-file", (SOURCE_ROOT "/.clang-format"));
    ck_assert_int_eq(refused.status, 75);
    g_auto(Ran) taken = RUN(message, (BUILD_ROOT "/etape"), "mail-in", "--url", shared_daemon.url,
                            "--token-file", token);
    ck_assert_msg(taken.status == 0, "%s", taken.err);
    assert_contains(on_file(), "Sahagún");
}
END_TEST

Suite *suite_mail_in(void)
{
    Suite *suite = suite_create("mail-in");
    TCase *tests = suite_add_case(suite, "mail-in");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_checked_fixture(tests, sit_down, get_up);
    tcase_add_loop_test(tests, what_mail_programs_send_gives_the_same_orders, 0,
                        G_N_ELEMENTS(same_orders));
    tcase_add_test(tests, a_reply_changes_only_the_units_that_it_names);
    tcase_add_test(tests, a_message_delivered_twice_counts_once);
    tcase_add_loop_test(tests, unusable_mail_is_answered_and_the_earlier_sheet_stands, 0,
                        G_N_ELEMENTS(unusable));
    tcase_add_loop_test(tests, automatic_mail_changes_nothing, 0, G_N_ELEMENTS(automatic));
    tcase_add_test(tests, strangers_and_our_own_mail_change_nothing);
    tcase_add_test(tests, a_forged_from_without_the_reply_address_files_nothing);
    tcase_add_test(tests, a_reply_to_an_old_report_names_the_open_day);
    tcase_add_test(tests, a_replaced_player_is_a_stranger);
    tcase_add_loop_test(tests, armour_survives_rewrapping, 0, G_N_ELEMENTS(line_breaks));
    tcase_add_loop_test(tests, a_signed_sheet_is_taken_where_plain_replies_are_not, 0,
                        G_N_ELEMENTS(around_a_signed_sheet));
    tcase_add_test(tests, etape_sign_makes_armour_that_is_taken);
    tcase_add_test(tests, a_players_text_never_becomes_a_header);
    tcase_add_test(tests, slow_signed_mail_does_not_beat_a_newer_sheet);
    tcase_add_loop_test(tests, commands_are_answered, 0, G_N_ELEMENTS(commands));
    tcase_add_test(tests, answers_are_rate_limited);
    tcase_add_test(tests, the_pipe_says_whether_to_try_again);
    return suite;
}
