/* Deadlines, absences, missed days, review and the tabletop, on a clock that the tests move. */
#include "tests/suites.h"
#include "tests/support/game.h"
#include "tests/support/mailroom.h"
#include "tests/support/timed.h"

static const char *campaign_field(Club *club, const char *field)
{
    return field_text(club_ask(club, 200, "GET", club->gm, nullptr), field);
}

static const json_t *seat_row(Club *club, const char *seat)
{
    return find_item(club_ask(club, 200, "GET seats", club->gm, nullptr), "seats", "id", seat);
}

static const char *origin_on(Club *club, const char *seat, int day)
{
    const Answer *answer = club_call(club, arena_printf(club->arena, "GET orders/%d", day),
                                     club_token(club, seat), nullptr);
    return answer->status == 200 ? field_text(answer->json, "origin") : "none";
}

static void order(Club *club, const char *seat, int day, int revision, const char *lines)
{
    const Answer *answer = club_send(club, seat, day, revision, lines);
    ck_assert_msg(answer->status == 201, "%s", answer->text);
}

static void pass_days(Club *club, int count)
{
    while (count-- > 0)
        timed_reach(club, "next_deadline");
}

static const char *const clock_changes[][4] = {
    {"2027-03-26T12:00:00Z", "2027-03-27T01:30:00Z", "2027-03-28T01:00:00Z",
     "2027-03-29T00:30:00Z"},
    {"2027-10-29T12:00:00Z", "2027-10-30T00:30:00Z", "2027-10-31T01:30:00Z",
     "2027-11-01T01:30:00Z"},
};

START_TEST(a_clock_change_gives_one_turn_each_day)
{
    timed_go_to(clock_changes[_i][0]);
    g_autoptr(Club) club = timed_club("{'deadline': '02:30', 'timezone': 'Europe/Madrid'}");
    for (int day = 1; day <= 3; day++) {
        ck_assert_int_eq(club_open_day(club), day);
        ck_assert_str_eq(campaign_field(club, "next_deadline"), clock_changes[_i][day]);
        pass_days(club, 1);
    }
}
END_TEST

START_TEST(days_run_only_on_the_chosen_weekdays)
{
    g_autoptr(Club) club =
        timed_club("{'weekdays': ['wed', 'Sat'], 'timezone': 'Asia/Tokyo', 'deadline': '01:00'}");
    ck_assert_str_eq(campaign_field(club, "next_deadline"), "2027-03-02T16:00:00Z");
    timed_go_to("2027-03-02T15:59:59Z");
    ck_assert_int_eq(club_open_day(club), 1);
    pass_days(club, 1);
    ck_assert_str_eq(campaign_field(club, "next_deadline"), "2027-03-05T16:00:00Z");
    club_ask(club, 422, "PATCH", club->gm, "{'weekdays': []}");
}
END_TEST

static const char *const restarts[][2] = {{"2027-03-04T21:00:00Z", "2027-03-05T22:00:00Z"},
                                          {"2028-03-01T09:00:00Z", "2028-03-01T22:00:00Z"}};

START_TEST(after_downtime_players_get_time_to_order_and_the_gm_is_told)
{
    g_autoptr(Club) club = timed_club("{'gm_email': 'gm@example.org'}");
    g_autoptr(Club) all_in = timed_club("{}");
    mail_invite(club, nullptr, "blue-1", "blue@example.org");
    order(all_in, "blue-1", 1, 1, "I: HOLD");
    order(all_in, "red-1", 1, 1, "X: HOLD");
    timed_go_to(restarts[_i][0]);
    ck_assert_int_eq(club_open_day(club), 1);
    ck_assert_int_eq(club_open_day(all_in), 2);
    ck_assert_str_eq(campaign_field(club, "next_deadline"), restarts[_i][1]);
    ck_assert_str_eq(campaign_field(all_in, "next_deadline"), restarts[_i][1]);
    ck_assert_int_eq(field_number(seat_row(club, "blue-1"), "missed"), 0);
    assert_contains(mail_await(club, nullptr, "gm@", "Notice").text, "The server was down");
    assert_contains(mail_await(club, nullptr, "blue@", "More time to order").text, "now closes");
}
END_TEST

START_TEST(an_extension_moves_the_deadline_and_brings_one_more_reminder)
{
    g_autoptr(Club) club = timed_club("{'timezone': 'Europe/Madrid'}");
    mail_invite(club, nullptr, "blue-1", "blue@example.org");
    timed_go_to("2027-03-01T19:00:00Z");
    assert_contains(mail_await(club, nullptr, "blue@", "Reminder").text, "22:00 CET");
    club_ask(club, 200, "PATCH", club->gm, "{'extend_hours': 5}");
    assert_contains(mail_await(club, nullptr, "blue@", "A new deadline").text,
                    "Tuesday 2 March, 03:00 CET");
    timed_go_to("2027-03-01T23:30:00Z");
    assert_contains(mail_await(club, nullptr, "blue@", "Reminder").text, "03:00 CET");
    ck_assert_int_eq(club_open_day(club), 1);
    pass_days(club, 1);
    mail_await(club, nullptr, "blue@", "Report of day 1");
    int reminders = 0;
    EACH_ITEM (mail, club_ask(club, 200, "GET mail", club->gm, nullptr), "outbox")
        reminders += field_is(mail, "kind", "reminder");
    ck_assert_int_eq(reminders, 2);
}
END_TEST

START_TEST(a_pause_outlasts_deadlines_and_resuming_leaves_time)
{
    g_autoptr(Club) club = timed_club("{}");
    club_ask(club, 200, "PATCH", club->gm, "{'status': 'paused'}");
    order(club, "blue-1", 1, 1, "READY");
    order(club, "red-1", 1, 1, "READY");
    timed_go_to("2027-03-09T21:00:00Z");
    club_ask(club, 200, "PATCH", club->gm, "{'status': 'open'}");
    ck_assert_int_eq(club_open_day(club), 1);
    ck_assert_str_eq(campaign_field(club, "next_deadline"), "2027-03-10T22:00:00Z");
}
END_TEST

START_TEST(a_day_runs_early_only_once_every_seat_is_ready)
{
    g_autoptr(Club) club = timed_club("{}");
    order(club, "blue-1", 1, 1, "I: MOVE P2\nREADY");
    order(club, "red-1", 1, 1, "X: HOLD");
    order(club, "blue-1", 1, 2, "I: MOVE P2");
    order(club, "red-1", 1, 2, "X: HOLD\nREADY");
    ck_assert_int_eq(club_open_day(club), 1);
    ck_assert_str_eq(field_text(seat_row(club, "red-1"), "state"), "ready");
    ck_assert(field_flag(club_send(club, "blue-1", 1, 3, "I: MOVE P2\nready")->json, "resolved"));

    /* Orders without READY run at the deadline all the same. */
    order(club, "blue-1", 2, 1, "II: MOVE H2");
    pass_days(club, 1);
    ck_assert_str_eq(club_unit_text(club, 2, "II", "square"), "H2");
    club_ask(club, 200, "PATCH", club->gm, "{'early': 'never'}");
    order(club, "blue-1", 3, 1, "READY");
    order(club, "red-1", 3, 1, "READY");
    ck_assert_int_eq(club_open_day(club), 3);
}
END_TEST

START_TEST(a_sheet_for_a_later_day_waits_and_is_read_on_its_day)
{
    g_autoptr(Club) club = timed_club("{}");
    order(club, "blue-1", 3, 1, "I: MOVE C2\nII: MOVE H2");
    club_rule(club, "{'reason': 'Recalled', 'remove': 'II'}");
    pass_days(club, 3);
    ck_assert_str_eq(club_unit_text(club, 2, "I", "square"), "A2");
    ck_assert_str_eq(club_unit_text(club, 3, "I", "square"), "C2");
    assert_contains(club_read(club, club_token(club, "blue-1"), "reports/3.txt"), "no unit \"II\"");
    assert_contains(club_send(club, "blue-1", 13, 1, "")->text, "ends with day 12");
}
END_TEST

START_TEST(after_three_missed_days_the_caretaker_plays_until_the_player_returns)
{
    g_autoptr(Club) club = timed_club("{'gm_email': 'gm@example.org'}");
    club_resolve(club, 1);
    order(club, "blue-1", 2, 1, "I: MOVE G2\nII: HOLD");
    pass_days(club, 2);
    /* Day 1 was resolved early, and on day 3 blue was still on its way. */
    ck_assert_int_eq(field_number(seat_row(club, "blue-1"), "missed"), 0);
    ck_assert_int_eq(field_number(seat_row(club, "red-1"), "missed"), 2);
    ck_assert_str_eq(field_text(seat_row(club, "red-1"), "state"), "late");
    pass_days(club, 2);
    ck_assert_int_eq(field_number(seat_row(club, "blue-1"), "missed"), 2);
    ck_assert_str_eq(origin_on(club, "red-1", 4), "none");
    ck_assert_str_eq(origin_on(club, "red-1", 5), "caretaker");
    assert_contains(club_read(club, club_token(club, "red-1"), "reports/4.txt"),
                    "You have missed 3 days");
    assert_contains(mail_await(club, nullptr, "gm@", "Notice").text, "plays for red-1");

    order(club, "red-1", 6, 1, "X: HOLD");
    pass_days(club, 2);
    ck_assert_str_eq(origin_on(club, "red-1", 7), "none");
    ck_assert_int_eq(field_number(seat_row(club, "red-1"), "missed"), 1);
}
END_TEST

START_TEST(an_absent_players_plan_is_carried_out_before_the_caretaker_steps_in)
{
    g_autoptr(Club) club = timed_club("{}");
    order(club, "blue-1", 1, 1, "I: MOVE G2\nAWAY 2-4");
    club_ask(club, 403, "PATCH seats/blue-1", club_token(club, "red-1"), "{'away': null}");
    pass_days(club, 5);
    static const char *const origins[] = {"signature", "none", "caretaker", "caretaker", "none"};
    for (int day = 1; day <= 5; day++)
        ck_assert_str_eq(origin_on(club, "blue-1", day), origins[day - 1]);
    ck_assert_int_le(field_number(seat_row(club, "blue-1"), "missed"), 1);
}
END_TEST

START_TEST(a_day_under_review_is_secret_and_runs_again_with_the_same_dice)
{
    g_autoptr(Club) club = timed_club("{'review': true, 'gm_email': 'gm@example.org'}");
    const char *commitment = campaign_field(club, "dice_commitment");
    club_rule(club, "{'reason': 'Set-up', 'unit': 'X', 'set': {'square': 'D2'}}");
    order(club, "blue-1", 1, 1, "I: ATTACK D2");
    ck_assert_str_eq(
        field_text(club_ask(club, 200, "GET reports/preview.json", club->gm, nullptr), "preview"),
        "trial");
    pass_days(club, 1);
    ck_assert_str_eq(campaign_field(club, "hold"), "review");
    assert_contains(mail_await(club, nullptr, "gm@", "Notice").text, "waits for the GM");
    club_resolve(club, 1);
    club_ask(club, 404, "GET reports/1.json", club_token(club, "blue-1"), nullptr);
    ck_assert_int_eq(club_send(club, "blue-1", 1, 2, "I: HOLD")->status, 409);
    club_ask(club, 409, "POST rulings", club->gm,
             "{'reason': 'Late', 'seat': 'red-1', 'orders': 'X: HALT'}");

    const json_t *dice =
        find_item(club_ask(club, 200, "GET reports/preview.json", club->gm, nullptr), "events",
                  "kind", "battle_dice");
    club_rule(club, "{'reason': 'A slip', 'unit': 'II', 'set': {'square': 'M2'}}");
    ck_assert_str_eq(campaign_field(club, "dice_commitment"), commitment);
    club_ask(club, 200, "POST days/1/publish", club->gm, "");
    ck_assert(
        json_equal(dice, find_item(club_ask(club, 200, "GET reports/1.json", club->gm, nullptr),
                                   "events", "kind", "battle_dice")));
    ck_assert_str_eq(club_unit_text(club, 1, "II", "square"), "M2");
}
END_TEST

START_TEST(a_held_day_publishes_itself_or_is_reopened_with_new_dice)
{
    g_autoptr(Club) club = timed_club("{'review': true}");
    club_ask(club, 200, "PATCH seats/red-1", club->gm, "{'caretaker': true}");
    const char *commitment = campaign_field(club, "dice_commitment");
    pass_days(club, 1);
    ck_assert_str_eq(origin_on(club, "red-1", 1), "caretaker");
    club_ask(club, 200, "PATCH", club->gm, "{'status': 'open'}");
    ck_assert_str_ne(campaign_field(club, "dice_commitment"), commitment);
    ck_assert_str_eq(origin_on(club, "red-1", 1), "none");
    order(club, "blue-1", 1, 1, "I: MOVE C2");
    pass_days(club, 1);
    ck_assert_str_eq(campaign_field(club, "release_at"), "2027-03-03T10:00:00Z");
    timed_reach(club, "release_at");
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "C2");
    ck_assert_str_eq(campaign_field(club, "next_deadline"), "2027-03-03T22:00:00Z");
}
END_TEST

static Club *held_for_battle(const char *options)
{
    Club *club = timed_club(options);
    club_rule(club, "{'reason': 'Set-up', 'unit': 'X', 'set': {'square': 'D2'}}");
    order(club, "blue-1", 1, 1, "I: ATTACK D2");
    pass_days(club, 1);
    ck_assert_str_eq(campaign_field(club, "hold"), "battle");
    return club;
}

START_TEST(a_battle_waits_for_club_night)
{
    g_autoptr(Club) club = held_for_battle("{'battles': 'tabletop'}");
    timed_go_to("2027-05-01T12:00:00Z");
    club_ask(club, 409, "POST days/1/publish", club->gm, "");
    const json_t *battle =
        find_item(club_ask(club, 200, "GET battles", club->gm, nullptr), "battles", "square", "D2");
    ck_assert_int_eq(json_array_size(json_object_get(battle, "ground")), 9);
    ck_assert_str_eq(field_text(find_item(battle, "ground", "square", "D3"), "terrain"),
                     "difficult");
    ck_assert_str_eq(
        field_text(find_item(find_item(battle, "forces", "side", "blue"), "units", "id", "I"),
                   "arrives_from"),
        "west");
    club_ask(club, 422, "POST rulings", club->gm,
             "{'battle': 'D2', 'winner': 'blue', 'losses': {'II': {'guns': 1}}}");
    club_ask(club, 422, "POST rulings", club->gm, "{'battle': 'D2'}");
    club_rule(club, "{'battle': 'D2', 'winner': 'blue', 'losses': {'X': {'infantry': 5}}}");
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "D2");
    assert_contains(club_read(club, club_token(club, "red-1"), "reports/1.txt"),
                    "fought on the table");
    ck_assert_str_eq(campaign_field(club, "next_deadline"), "2027-05-01T22:00:00Z");
}
END_TEST

START_TEST(players_are_told_of_every_battle)
{
    g_autoptr(Club) club = timed_club("{'battles': 'tabletop'}");
    mail_invite(club, nullptr, "red-1", "red@example.org");
    club_rule(club, "{'reason': 'r', 'unit': 'X', 'set': {'square': 'D2'}}");
    club_rule(
        club,
        "{'reason': 'r', 'add': {'id': 'Y', 'kind': 'corps', 'seat': 'red-1', 'square': 'I1'}}");
    order(club, "blue-1", 1, 1, "I: ATTACK D2\nII: ATTACK I1");
    pass_days(club, 1);
    assert_contains(mail_await(club, nullptr, "red@", "A battle").text, "D2 and I1");
    club_rule(club, "{'battle': 'I1', 'dice': true}");
    assert_contains(campaign_field(club, "hold_reason"), "at D2 to be");
}
END_TEST

START_TEST(a_battle_goes_to_the_dice_by_the_gms_word_or_the_clock)
{
    g_autoptr(Club) club = held_for_battle("{'battles': 'tabletop', 'tabletop_hours': 48}");
    if (_i == 0)
        club_rule(club, "{'battle': 'D2', 'dice': true}");
    else if (_i == 1)
        club_ask(club, 200, "PATCH", club->gm, "{'battles': 'dice'}");
    else
        timed_reach(club, "release_at");
    assert_contains(club_read(club, club_token(club, "red-1"), "reports/1.txt"), " rolled ");
}
END_TEST

Suite *suite_schedule(void)
{
    Suite *suite = suite_create("schedule");
    TCase *tests = suite_add_case(suite, "schedule");
    tcase_add_unchecked_fixture(tests, timed_database_start, shared_daemon_stop);
    tcase_add_checked_fixture(tests, timed_start, timed_stop);
    tcase_add_loop_test(tests, a_clock_change_gives_one_turn_each_day, 0,
                        G_N_ELEMENTS(clock_changes));
    tcase_add_test(tests, days_run_only_on_the_chosen_weekdays);
    tcase_add_loop_test(tests, after_downtime_players_get_time_to_order_and_the_gm_is_told, 0,
                        G_N_ELEMENTS(restarts));
    tcase_add_test(tests, an_extension_moves_the_deadline_and_brings_one_more_reminder);
    tcase_add_test(tests, a_pause_outlasts_deadlines_and_resuming_leaves_time);
    tcase_add_test(tests, a_day_runs_early_only_once_every_seat_is_ready);
    tcase_add_test(tests, a_sheet_for_a_later_day_waits_and_is_read_on_its_day);
    tcase_add_test(tests, after_three_missed_days_the_caretaker_plays_until_the_player_returns);
    tcase_add_test(tests, an_absent_players_plan_is_carried_out_before_the_caretaker_steps_in);
    tcase_add_test(tests, a_day_under_review_is_secret_and_runs_again_with_the_same_dice);
    tcase_add_test(tests, a_held_day_publishes_itself_or_is_reopened_with_new_dice);
    tcase_add_test(tests, a_battle_waits_for_club_night);
    tcase_add_test(tests, players_are_told_of_every_battle);
    tcase_add_loop_test(tests, a_battle_goes_to_the_dice_by_the_gms_word_or_the_clock, 0, 3);
    return suite;
}
