/* Signed sheets coming in, and their receipts. */
#include "tests/suites.h"
#include "tests/support/club.h"
#include "tests/support/game.h"

static Club *club_with_keys(void)
{
    Club *club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    club_enrol(club, "red-1");
    return club;
}

static void assert_refused(const Answer *answer, long status, const char *cause)
{
    ck_assert_msg(answer->status == status, "%ld: %s", answer->status, answer->text);
    assert_contains(field_text(answer->json, "detail"), cause);
}

static int standing_revision(Club *club, int day)
{
    const char *request = arena_printf(club->arena, "GET orders/%d", day);
    return (int)field_number(club_call(club, request, club_token(club, "blue-1"), nullptr)->json,
                             "revision");
}

START_TEST(the_long_march_is_warned_of_and_comes_true)
{
    static const struct {
        const char *square;
        int supply, men;
    } evenings[] = {{"D2", 3, 17'000},
                    {"G2", 2, 17'000},
                    {"J2", 1, 17'000},
                    {"M2", 0, 16'600},
                    {"P2", 0, 16'200}};
    g_autoptr(Club) club = club_with_keys();
    const Answer *receipt = club_send(club, "blue-1", 1, 1, "I: MOVE P2");
    ck_assert_int_eq(receipt->status, 201);
    const json_t *warning = find_item(receipt->json, "warnings", "unit", "I");
    ck_assert_str_eq(field_text(warning, "kind"), "starvation");
    ck_assert_int_eq(field_number(warning, "day"), 4);
    ck_assert_str_eq(field_text(warning, "depot"), "Astorga");
    for (int day = 1; day <= 5; day++) {
        club_resolve(club, day);
        const Answer *report =
            club_expect(club, 200, "GET reports/latest.json", club_token(club, "blue-1"), nullptr);
        const json_t *corps = find_item(report->json, "units", "id", "I");
        ck_assert_str_eq(field_text(corps, "square"), evenings[day - 1].square);
        ck_assert_int_eq(field_number(corps, "supply"), evenings[day - 1].supply);
        ck_assert_int_eq(field_number(corps, "men"), evenings[day - 1].men);
    }
}
END_TEST

static int verify_receipt(Club *club, const char *message, const char *signature)
{
    g_autofree char *folder = scratch_folder();
    const char *signers = arena_printf(club->arena, "%s/signers", folder);
    const char *signature_file = arena_printf(club->arena, "%s/signature", folder);
    const char *key = club_expect(club, 200, "GET /api/v1/server-key", nullptr, nullptr)->text;
    g_file_set_contents(signers, arena_printf(club->arena, "etape %s", key), -1, nullptr);
    g_file_set_contents(signature_file, signature, -1, nullptr);
    g_auto(Ran) ran = RUN(message, "ssh-keygen", "-Y", "verify", "-f", signers, "-I", "etape", "-n",
                          "etape-receipt", "-s", signature_file);
    return ran.status;
}

START_TEST(ssh_keygen_signs_a_sheet_and_verifies_its_receipt)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autofree char *folder = scratch_folder();
    const char *key = arena_printf(club->arena, "%s/key", folder);
    g_auto(Ran) made = RUN(nullptr, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key);
    ck_assert_int_eq(made.status, 0);
    g_autofree char *line = read_text(arena_printf(club->arena, "%s.pub", key));
    const Answer *enrolled =
        club_expect(club, 201, "POST seats/blue-1/keys", club_token(club, "blue-1"), line);
    g_auto(Ran) listed = RUN(nullptr, "ssh-keygen", "-l", "-f", key);
    assert_contains(listed.out, field_text(enrolled->json, "fingerprint"));

    const char *sheet = club_sheet(club, "blue-1", 1, 1, "I: MOVE Sahag\xFAn\r");
    g_auto(Ran) signature = RUN(sheet, "ssh-keygen", "-Y", "sign", "-f", key, "-n", "etape-orders",
                                "-O", _i ? "hashalg=sha256" : "hashalg=sha512");
    const Answer *answer = club_expect(club, 201, "POST orders", nullptr,
                                       arena_printf(club->arena, "%s%s", sheet, signature.out));
    const char *receipt = field_text(answer->json, "receipt");
    const char *armour = strstr(receipt, "-----BEGIN");
    g_autofree char *message = g_strndup(receipt, armour - receipt);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, sheet, -1);
    assert_contains(message, digest);
    ck_assert_int_eq(verify_receipt(club, message, armour), 0);
    message[0] = 'D';
    ck_assert_int_ne(verify_receipt(club, message, armour), 0);

    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    ck_assert_int_eq(
        sql_run(sql, "SELECT count(*) FROM sheets WHERE sha256(body) = '\\x%s'", digest), 1);
}
END_TEST

START_TEST(any_one_changed_byte_is_refused)
{
    g_autoptr(Club) club = club_with_keys();
    g_autofree char *sent =
        g_strdup(club_sign(club, "blue-1", club_sheet(club, "blue-1", 1, 1, "I: MOVE P2")));
    for (char *at = sent; *at; at++) {
        *at ^= 1;
        const Answer *answer = club_call(club, "POST orders", nullptr, sent);
        ck_assert_msg(answer->status == 401, "byte %d: %ld", (int)(at - sent), answer->status);
        *at ^= 1;
    }
    ck_assert_int_eq(standing_revision(club, 1), 0);
    club_expect(club, 201, "POST orders", nullptr, sent);
}
END_TEST

START_TEST(only_the_seats_own_signature_will_do)
{
    g_autoptr(Club) club = club_with_keys();
    const char *sheet = club_sheet(club, "blue-1", 1, 1, "I: HOLD");
    SigningKey key = club_key("blue-1");
    g_autofree char *other_namespace = sshsig_sign(&key, "file", sheet);
    assert_refused(club_call(club, "POST orders", club_token(club, "blue-1"), sheet), 401,
                   "There is no signature");
    assert_refused(club_call(club, "POST orders", nullptr, ""), 401, "There is no signature");
    assert_refused(club_call(club, "POST orders", nullptr, other_namespace), 401,
                   "-n etape-orders");
    assert_refused(club_call(club, "POST orders", nullptr, club_sign(club, "red-1", sheet)), 403,
                   "does not hold");
    assert_refused(club_call(club, "POST orders", nullptr, club_sign(club, "stranger", sheet)), 403,
                   "does not hold");
    assert_refused(
        club_call(club, "POST orders", nullptr,
                  arena_printf(club->arena, "%sII: HOLD\n", club_sign(club, "blue-1", sheet))),
        401, "text after the signature");
    ck_assert_int_eq(standing_revision(club, 1), 0);
}
END_TEST

START_TEST(the_highest_revision_stands_whole)
{
    g_autoptr(Club) club = club_with_keys();
    ck_assert_int_eq(club_send(club, "blue-1", 1, 1, "II: MOVE H2")->status, 201);
    ck_assert_int_eq(club_send(club, "blue-1", 1, 3, "I: MOVE C2")->status, 201);
    assert_refused(club_send(club, "blue-1", 1, 2, "I: MOVE B2"), 409, "Revision 3 is on file");
    assert_refused(club_send(club, "blue-1", 1, 3, "I: MOVE B2"), 409, "send REVISION 4");
    club_resolve(club, 1);
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "C2");
    ck_assert_str_eq(club_unit_text(club, 1, "II", "square"), "H1");
}
END_TEST

START_TEST(the_same_bytes_again_get_the_same_receipt_and_no_forecast)
{
    g_autoptr(Club) club = club_with_keys();
    const Answer *first = club_send(club, "blue-1", 1, 1, "I: MOVE P2");
    club_resolve(club, 1);
    const Answer *again = club_send(club, "blue-1", 1, 1, "I: MOVE P2");
    ck_assert_int_eq(again->status, 200);
    ck_assert_str_eq(field_text(again->json, "receipt"), field_text(first->json, "receipt"));
    assert_contains(first->text, "starvation");
    assert_lacks(again->text, "starv");
}
END_TEST

START_TEST(a_stale_or_stray_sheet_is_told_the_open_day)
{
    g_autoptr(Club) club = club_with_keys();
    g_autoptr(Club) other = club_with_keys();
    club_resolve(club, 1);
    assert_refused(club_send(club, "blue-1", 1, 1, "I: HOLD"), 409, "Day 2 is open");
    assert_refused(club_send(club, "blue-1", 13, 1, "I: HOLD"), 409, "Day 2 is open");
    assert_refused(club_call(club, "POST orders", nullptr,
                             club_sign(club, "blue-1", club_sheet(other, "blue-1", 2, 1, ""))),
                   409, "day 2 is open");
    ck_assert_int_eq(standing_revision(club, 2), 0);
}
END_TEST

START_TEST(a_bad_frame_leaves_the_earlier_sheet_standing)
{
    g_autoptr(Club) club = club_with_keys();
    club_send(club, "blue-1", 1, 1, "I: HOLD");
    const char *cut = arena_printf(
        club->arena, "CAMPAIGN %s\nSEAT blue-1\nDAY 1\nREVISION 2\nI: MOVE B2\n", club->slug);
    assert_refused(club_call(club, "POST orders", nullptr, club_sign(club, "blue-1", cut)), 422,
                   "no END line");
    assert_refused(club_send(club, "blue-1", 1, 0, "I: MOVE B2"), 422, "line 4: REVISION");
    assert_refused(club_send(club, "green-1", 1, 2, "I: MOVE B2"), 422, "names \"green-1\"");
    ck_assert_int_eq(standing_revision(club, 1), 1);
}
END_TEST

START_TEST(a_bad_line_leaves_the_others_standing_and_a_check_says_the_same)
{
    g_autoptr(Club) club = club_with_keys();
    const char *lines = "I: MOVE Sahagon\nII: MOVE H2";
    const Answer *check = club_expect(club, 200, "POST orders/check", club_token(club, "blue-1"),
                                      club_sheet(club, "blue-1", 1, 1, lines));
    ck_assert_int_eq(standing_revision(club, 1), 0);
    const Answer *receipt = club_send(club, "blue-1", 1, 1, lines);
    ck_assert_int_eq(receipt->status, 201);
    ck_assert_int_eq(
        field_number(json_array_get(json_object_get(receipt->json, "errors"), 0), "line"), 6);
    json_object_del(receipt->json, "receipt");
    ck_assert(json_equal(receipt->json, check->json));
    club_resolve(club, 1);
    ck_assert_str_eq(club_unit_text(club, 1, "II", "square"), "H2");
}
END_TEST

START_TEST(each_limit_is_named)
{
    g_autoptr(Club) club = club_with_keys();
    g_autofree char *remark = g_strnfill(300UL * 1024, '#');
    assert_refused(club_send(club, "blue-1", 1, 1, remark), 413, "256 KB");
    const char *url =
        arena_printf(club->arena, "%s/api/v1/campaigns/%s/orders", shared_daemon.url, club->slug);
    g_auto(Answer) chunked =
        http_request("POST", url, (const char *[]){"Transfer-Encoding: chunked", nullptr}, remark);
    assert_refused(&chunked, 413, "256 KB");
    remark[250UL * 1024] = '\0';
    ck_assert_int_eq(club_send(club, "blue-1", 1, 1, remark)->status, 201);
    for (int revision = 2; revision <= 500; revision++)
        ck_assert_int_eq(club_send(club, "blue-1", 1, revision, "")->status, 201);
    assert_refused(club_send(club, "blue-1", 1, 501, ""), 429, "500 sheets");
}
END_TEST

Suite *suite_intake(void)
{
    Suite *suite = suite_create("intake");
    TCase *tests = suite_add_case(suite, "intake");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, the_long_march_is_warned_of_and_comes_true);
    tcase_add_loop_test(tests, ssh_keygen_signs_a_sheet_and_verifies_its_receipt, 0, 2);
    tcase_add_test(tests, any_one_changed_byte_is_refused);
    tcase_add_test(tests, only_the_seats_own_signature_will_do);
    tcase_add_test(tests, the_highest_revision_stands_whole);
    tcase_add_test(tests, the_same_bytes_again_get_the_same_receipt_and_no_forecast);
    tcase_add_test(tests, a_stale_or_stray_sheet_is_told_the_open_day);
    tcase_add_test(tests, a_bad_frame_leaves_the_earlier_sheet_standing);
    tcase_add_test(tests, a_bad_line_leaves_the_others_standing_and_a_check_says_the_same);
    tcase_add_test(tests, each_limit_is_named);
    return suite;
}
