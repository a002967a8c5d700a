/* Rulings, notes, letters, rollbacks, replacements and GMs, and who is told of each. */
#include "tests/suites.h"
#include "tests/support/game.h"
#include "tests/support/mailroom.h"

static Club *club_with_keys(const char *scenario)
{
    Club *club = club_new(&shared_daemon, scenario);
    EACH_ITEM (seat, club->created, "seats")
        club_enrol(club, field_text(seat, "id"));
    return club;
}

/* All that a seat, or with nullptr a spectator, can read of day 1. */
static const char *everything_for(Club *club, const char *seat)
{
    const char *token = seat ? club_token(club, seat) : nullptr;
    return arena_printf(club->arena, "%s%s%s%s", club_read(club, token, "messages"),
                        club_read(club, token, "reports/1.json"),
                        club_read(club, token, "reports/1.txt"),
                        club_read(club, token, "reports/1.html"));
}

START_TEST(a_ruling_counts_at_once_and_only_its_side_is_told)
{
    g_autoptr(Club) club = club_with_keys("long-road");
    const char *blue = club_token(club, "blue-1");
    mail_invite(club, nullptr, "blue-1", "blue@example.org");
    const char *briefing = club_read(club, blue, "reports/0.json");
    club_ask(club, 422, "POST rulings", club->gm, "{'unit': 'I', 'set': {'supply': 1}}");
    club_ask(club, 409, "POST rulings", club->gm, "{'reason': 'r', 'day': 2, 'remove': 'I'}");
    club_ask(club, 422, "POST rulings", club->gm,
             "{'reason': 'r', 'unit': 'I', 'set': {'square': 'K1'}}");
    club_rule(club, "{'reason': 'Landed at <dawn>', 'add': {'id': 'V', 'kind': 'corps', 'seat': "
                    "'blue-1', 'square': 'M2'}}");
    assert_contains(mail_await(club, nullptr, "blue@", "A ruling").text,
                    "Reason: Landed at <dawn>");
    ck_assert_str_eq(club_read(club, blue, "reports/0.json"), briefing);
    assert_contains(club_read(club, blue, "reports/morning.txt"), "M2");
    ck_assert_int_eq(json_array_size(json_object_get(
                         club_send(club, "blue-1", 1, 1, "V: MOVE P2")->json, "errors")),
                     0);

    club_resolve(club, 1);
    ck_assert_str_eq(club_unit_text(club, 1, "V", "square"), "P2");
    assert_contains(club_read(club, blue, "reports/1.html"), "Landed at &lt;dawn&gt;");
    assert_lacks(everything_for(club, "red-1"), "Landed");
    assert_lacks(everything_for(club, nullptr), "Landed");
}
END_TEST

START_TEST(a_ruling_is_withdrawn_unless_a_later_one_needs_it)
{
    g_autoptr(Club) club = club_with_keys("long-road");
    club_rule(club, "{'reason': 'r', 'remove': 'I'}");
    club_rule(club, "{'reason': 'r', 'unit': 'II', 'set': {'square': 'A2'}}");
    assert_contains(
        field_text(club_ask(club, 422, "POST rulings", club->gm, "{'reason': 'r', 'withdraw': 1}"),
                   "detail"),
        "Ruling 2 cannot stand");
    club_rule(club, "{'reason': 'r', 'withdraw': 2}");
    club_rule(club, "{'reason': 'r', 'withdraw': 1}");
    club_ask(club, 409, "POST rulings", club->gm, "{'reason': 'r', 'withdraw': 1}");
    club_resolve(club, 1);
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "A2");
    ck_assert_int_eq(json_array_size(json_object_get(
                         club_ask(club, 200, "GET rulings", club->gm, nullptr), "rulings")),
                     4);
}
END_TEST

START_TEST(a_note_reaches_only_those_it_is_for)
{
    g_autoptr(Club) club = club_with_keys("jaen");
    club_rule(club, "{'note': 'ONE-SEAT', 'to': 'french-1'}");
    club_rule(club, "{'note': 'ONE-SIDE', 'to': 'french'}");
    club_rule(club, "{'note': 'EVERY-SEAT', 'to': 'all'}");
    club_ask(club, 422, "POST rulings", club->gm, "{'note': 'Nobody'}");
    club_ask(club, 422, "POST rulings", club->gm, "{'note': 'Nobody', 'to': 'frnch-1'}");
    club_resolve(club, 1);
    static const char *const readers[] = {"french-1", "french-2", "spanish-1", nullptr};
    static const char *const notes[] = {"ONE-SEAT", "ONE-SIDE", "EVERY-SEAT"};
    for (int reader = 0; reader < 4; reader++)
        for (int note = 0; note < 3; note++)
            ck_assert_int_eq(strstr(everything_for(club, readers[reader]), notes[note]) != nullptr,
                             note >= reader);
    assert_contains(club_read(club, club->gm, "reports/1.txt?as=french-1"), "ONE-SEAT");
    club_ask(club, 403, "GET reports/1.json?as=french-1", club_token(club, "french-2"), nullptr);
    club_rule(club, "{'reason': 'Time', 'end': true, 'winner': 'spanish'}");
    ck_assert_str_eq(field_text(club_ask(club, 200, "GET", nullptr, nullptr), "winner"), "spanish");
    assert_lacks(everything_for(club, nullptr), "ONE-SEAT");
}
END_TEST

START_TEST(the_gms_orders_stand_until_the_player_sends_any)
{
    g_autoptr(Club) club = club_with_keys("long-road");
    club_send(club, "blue-1", 1, 1, "II: MOVE H2");
    club_ask(club, 422, "POST rulings", club->gm,
             "{'reason': 'r', 'seat': 'blue-1', 'orders': 'I: MOEV C2'}");
    club_rule(club, "{'reason': 'By phone', 'seat': 'blue-1', 'orders': 'I: MOVE C2'}");
    club_rule(club, "{'reason': 'By phone', 'seat': 'red-1', 'orders': 'X: MOVE X2'}");
    ck_assert_int_eq(club_send(club, "red-1", 1, 1, "X: MOVE Y2")->status, 201);
    club_resolve(club, 1);
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "C2");
    ck_assert_str_eq(club_unit_text(club, 1, "II", "square"), "H2");
    ck_assert_str_eq(club_unit_text(club, 1, "X", "square"), "Y2");
    assert_contains(everything_for(club, "blue-1"), "By phone");
}
END_TEST

START_TEST(the_gms_order_to_one_unit_leaves_the_caretaker_the_rest)
{
    g_autoptr(Club) club = club_with_keys("jaen");
    club_ask(club, 200, "PATCH seats/french-1", club->gm, "{'caretaker': true}");
    club_rule(club, "{'reason': 'r', 'seat': 'french-1', 'orders': 'III: HOLD'}");
    const char *sheet = field_text(
        club_ask(club, 200, "GET orders/1", club_token(club, "french-1"), nullptr), "sheet");
    assert_contains(sheet, "\nIII: HOLD\n");
    assert_lacks(sheet, "\nII: AUTO");
}
END_TEST

START_TEST(a_side_concedes_when_all_its_players_have)
{
    g_autoptr(Club) club = club_with_keys("jaen");
    club_ask(club, 200, "PATCH seats/french-3", club->gm, "{'caretaker': true}");
    club_ask(club, 200, "POST concession", club_token(club, "french-1"), "");
    assert_lacks(club_read(club, club_token(club, "spanish-1"), "messages"), "conced");
    club_ask(club, 200, "DELETE concession", club_token(club, "french-1"), "");
    ck_assert(!field_flag(club_ask(club, 200, "POST concession", club_token(club, "french-2"), ""),
                          "conceded"));
    ck_assert(field_flag(club_ask(club, 200, "POST concession", club_token(club, "french-1"), ""),
                         "conceded"));
    ck_assert_str_eq(field_text(club_ask(club, 200, "GET", nullptr, nullptr), "winner"), "spanish");

    club_ask(club, 200, "POST rollback", club->gm, "{'to_day': 1, 'reason': 'In haste'}");
    club_resolve(club, 1);
    ck_assert_str_eq(field_text(club_ask(club, 200, "GET", nullptr, nullptr), "status"), "open");
}
END_TEST

/* The two headquarters are 25 squares apart by road. */
START_TEST(a_letter_takes_the_couriers_time_or_none)
{
    g_autoptr(Club) club = club_with_keys("long-road");
    const char *red = club_token(club, "red-1");
    club_ask(club, 201, "POST letters", club_token(club, "blue-1"),
             "{'to': 'red-1', 'text': 'FROM-THE-WEB'}");
    club_send(club, "blue-1", 1, 1, "LETTER TO red-1\nWITHDRAWN\nEND LETTER");
    club_send(club, "blue-1", 1, 2, "LETTER TO red-1\nFROM-THE-SHEET\nEND LETTER");
    for (int day = 1; day <= 3; day++) {
        assert_lacks(club_read(club, red, "messages"), "FROM-THE");
        club_resolve(club, day);
    }
    assert_contains(club_read(club, red, "reports/3.txt"), "| FROM-THE-WEB");
    assert_contains(club_read(club, red, "reports/3.txt"), "| FROM-THE-SHEET");
    assert_lacks(club_read(club, red, "messages"), "WITHDRAWN");
    assert_lacks(club_read(club, nullptr, "messages"), "FROM-THE");

    club_ask(club, 200, "PATCH", club->gm, "{'letters': 'instant'}");
    club_ask(club, 201, "POST letters", club_token(club, "blue-1"),
             "{'to': 'red-1', 'text': 'AT-ONCE'}");
    const char *heir =
        field_text(club_ask(club, 200, "POST seats/red-1/replace", club->gm, ""), "token");
    club_ask(club, 401, "GET messages", red, nullptr);
    assert_contains(club_read(club, heir, "messages"), "AT-ONCE");
    assert_contains(club_read(club, heir, "reports/3.txt"), "FROM-THE-WEB");
}
END_TEST

START_TEST(a_reply_by_mail_can_hold_a_letter_a_later_day_and_ready)
{
    g_autoptr(Club) club = club_with_keys("long-road");
    const char *blue = club_token(club, "blue-1");
    Mail mail = mail_invite(club, nullptr, "blue-1", "blue@example.org");
    static const char *const replies[] = {
        "\nHello!\n\nLetter to red-1\nDear Sir,\n\nI: surrender # not\nEnd letter\nEND\n",
        "\nI: MOVE C2\nREADY\nEND\n", "\nDAY 3\nI: MOVE D2\nII: MOVE H2\nEND\n",
        "\nDAY 3\nFirst Corps: MOVE E2\nEND\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(replies); i++)
        ck_assert_str_eq(mail_post(club, mail_answer(club, &mail, replies[i])), "filed");
    const json_t *today = club_ask(club, 200, "GET orders/1", blue, nullptr);
    assert_contains(field_text(today, "sheet"),
                    "Dear Sir,\n\nI: surrender # not\nEND LETTER\nREADY\n");
    assert_contains(field_text(club_ask(club, 200, "GET orders/3", blue, nullptr), "sheet"),
                    "\n\nFirst Corps: MOVE E2\n\nII: MOVE H2\nEND\n");
}
END_TEST

START_TEST(a_rollback_keeps_its_days_sheets_and_rulings_and_deletes_nothing)
{
    g_autoptr(Club) club = club_with_keys("long-road");
    const char *blue = club_token(club, "blue-1");
    mail_invite(club, nullptr, "red-1", "red@example.org");
    club_resolve(club, 1);
    club_send(club, "blue-1", 2, 1, "I: MOVE C2");
    club_rule(club, "{'reason': 'KEPT', 'unit': 'II', 'set': {'square': 'M2'}}");
    const char *commitment =
        field_text(club_ask(club, 200, "GET", nullptr, nullptr), "dice_commitment");
    club_resolve(club, 2);
    club_send(club, "blue-1", 3, 1, "I: MOVE E2");
    club_rule(club, "{'reason': 'VOID', 'remove': 'X'}");
    club_resolve(club, 3);

    club_ask(club, 422, "POST rollback", club->gm, "{'to_day': 2}");
    club_ask(club, 422, "POST rollback", club->gm, "{'to_day': 5, 'reason': 'r'}");
    const json_t *after =
        club_ask(club, 200, "POST rollback", club->gm, "{'to_day': 2, 'reason': 'A wrong bridge'}");
    ck_assert_int_eq(field_number(after, "day"), 2);
    ck_assert_str_ne(field_text(after, "dice_commitment"), commitment);
    assert_contains(mail_await(club, nullptr, "red@", "back to day 2").text, "A wrong bridge");
    club_ask(club, 404, "GET reports/2.json", blue, nullptr);
    club_ask(club, 404, "GET orders/3", blue, nullptr);
    club_resolve(club, 2);
    ck_assert_int_eq(club_send(club, "blue-1", 3, 1, "I: MOVE D2")->status, 201);
    club_resolve(club, 3);
    ck_assert_str_eq(club_unit_text(club, 2, "I", "square"), "C2");
    ck_assert_str_eq(club_unit_text(club, 3, "I", "square"), "D2");
    ck_assert_str_eq(club_unit_text(club, 3, "II", "square"), "M2");
    ck_assert_str_eq(club_unit_text(club, 3, "X", "square"), "Z2");
    const char *archive = club_read(club, club->gm, "archive");
    assert_contains(archive, "I: MOVE E2");
    assert_contains(archive, "VOID");
}
END_TEST

START_TEST(a_fogged_gm_learns_nothing_and_does_nothing_unannounced)
{
    g_autoptr(Club) club = club_with_keys("long-road");
    const char *red = club_token(club, "red-1");
    const char *second =
        field_text(club_ask(club, 201, "POST gms", club->gm, "{'name': 'Second'}"), "gm_token");
    club_ask(club, 403, "PATCH gms/1", second, "{'fogged': true}");
    club_ask(club, 200, "PATCH gms/1", club->gm, "{'fogged': true}");
    club_ask(club, 422, "PATCH gms/1", club->gm, "{'fogged': false}");
    club_ask(club, 201, "POST rulings", second,
             "{'reason': 'SECRET', 'unit': 'X', 'set': {'square': 'R2'}}");
    club_ask(club, 409, "POST rulings", club->gm, "{'reason': 'r', 'withdraw': 1}");
    const Answer *probe =
        club_expect(club, 422, "POST rulings", club->gm,
                    "{\"reason\": \"r\", \"unit\": \"I\", \"set\": {\"square\": \"R2\"}}");
    assert_lacks(probe->text, "share");
    club_rule(club, "{'reason': 'OPENLY', 'unit': 'I', 'set': {'supply': 2}}");
    club_rule(club, "{'note': 'PRIVATE', 'to': 'blue-1'}");
    ck_assert_ptr_null(json_object_get(
        club_rule(club, "{'reason': 'r', 'seat': 'red-1', 'orders': 'X: HOLD'}"), "forecast"));
    club_ask(club, 200, "POST seats/blue-1/replace", club->gm, "");
    club_ask(club, 200, "PATCH", club->gm, "{'missed_days': 1}");
    club_set_deadline(club, G_TIME_SPAN_HOUR);
    club_resolve(club, 1);

    const char *told = club_read(club, red, "messages");
    static const char *const deeds[] = {
        "also plays",          "which was refused",    "OPENLY",           "sent a private note",
        "before its deadline", "set missed_days to 1", "deadline forward", "replaced the player"};
    for (size_t i = 0; i < G_N_ELEMENTS(deeds); i++)
        assert_contains(told, deeds[i]);
    assert_lacks(told, "PRIVATE");
    static const char *const open_to_them[] = {"reports/1.json", "reports/morning.json", "rulings",
                                               "messages", "seats"};
    for (size_t i = 0; i < G_N_ELEMENTS(open_to_them); i++) {
        assert_lacks(club_read(club, club->gm, "%s", open_to_them[i]), "R2");
        assert_lacks(club_read(club, club->gm, "%s", open_to_them[i]), "SECRET");
    }
    club_ask(club, 403, "GET reports/1.json?as=red", club->gm, nullptr);
    const char *again = field_text(
        club_ask(club, 200, "POST gms/1/reissue", shared_daemon.operator_token, ""), "gm_token");
    club_ask(club, 401, "GET seats", club->gm, nullptr);
    club_ask(club, 403, "GET reports/preview.json", again, nullptr);
    club_ask(club, 201, "POST rulings", second, "{'reason': 'Time', 'end': true, 'winner': null}");
    assert_contains(club_read(club, again, "reports/1.json"), "R2");
    club_ask(club, 403, "POST gms", again, "{}");
    club_ask(club, 403, "POST rollback", again, "{'to_day': 2, 'reason': 'r'}");
    club_ask(club, 200, "POST rollback", second, "{'to_day': 2, 'reason': 'r'}");
    assert_contains(club_read(club, red, "messages"), "every secret has been open");
}
END_TEST

Suite *suite_desk(void)
{
    Suite *suite = suite_create("desk");
    TCase *tests = suite_add_case(suite, "desk");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, a_ruling_counts_at_once_and_only_its_side_is_told);
    tcase_add_test(tests, a_ruling_is_withdrawn_unless_a_later_one_needs_it);
    tcase_add_test(tests, a_note_reaches_only_those_it_is_for);
    tcase_add_test(tests, the_gms_orders_stand_until_the_player_sends_any);
    tcase_add_test(tests, the_gms_order_to_one_unit_leaves_the_caretaker_the_rest);
    tcase_add_test(tests, a_side_concedes_when_all_its_players_have);
    tcase_add_test(tests, a_letter_takes_the_couriers_time_or_none);
    tcase_add_test(tests, a_reply_by_mail_can_hold_a_letter_a_later_day_and_ready);
    tcase_add_test(tests, a_rollback_keeps_its_days_sheets_and_rulings_and_deletes_nothing);
    tcase_add_test(tests, a_fogged_gm_learns_nothing_and_does_nothing_unannounced);
    return suite;
}
