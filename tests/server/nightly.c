/* Deadlines, and days that resolve exactly once. */
#include "server/base/clock.h"
#include "tests/suites.h"
#include "tests/support/club.h"
#include "tests/support/game.h"

static gint64 count_days(const Club *club)
{
    g_autoptr(PGconn) sql = sql_connect(club->daemon);
    return sql_run(sql,
                   "SELECT count(*) FROM days JOIN campaigns ON campaigns.id = campaign"
                   " WHERE slug = '%s' AND days.day > 0",
                   club->slug);
}

static const char *status_of(Club *club)
{
    return field_text(club_expect(club, 200, "GET", nullptr, nullptr)->json, "status");
}

START_TEST(a_deadline_passes_and_the_day_resolves_with_nobody_present)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    club_send(club, "blue-1", 1, 1, "I: MOVE P2");
    for (int day = 1; day <= 2; day++) {
        club_set_deadline(club, 2 * G_TIME_SPAN_SECOND);
        WAIT_UNTIL(count_days(club) == day);
    }
    ck_assert_str_eq(club_unit_text(club, 2, "I", "square"), "G2");
    assert_contains(
        club_expect(club, 200, "GET reports/2.txt", club_token(club, "red-1"), nullptr)->text,
        "No sheet came from you");
    assert_contains(
        field_text(club_expect(club, 200, "GET", nullptr, nullptr)->json, "next_deadline"),
        "T22:00:00Z");
}
END_TEST

START_TEST(a_deadline_long_past_brings_one_day_and_then_time_to_order)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_set_deadline(club, -365 * G_TIME_SPAN_DAY);
    WAIT_UNTIL(club_open_day(club) > 1);
    const json_t *campaign = club_expect(club, 200, "GET", nullptr, nullptr)->json;
    Instant next = 0;
    ck_assert(instant_parse(field_text(campaign, "next_deadline"), &next));
    ck_assert_int_gt(next, clock_system() + 5 * G_TIME_SPAN_HOUR);
    ck_assert_int_eq(field_number(campaign, "day"), 2);
}
END_TEST

START_TEST(a_paused_campaign_takes_sheets_and_waits)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autoptr(Club) witness = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    club_expect(club, 200, "PATCH", club->gm, "{\"status\": \"paused\"}");
    club_set_deadline(club, -G_TIME_SPAN_HOUR);
    club_set_deadline(witness, 0);
    WAIT_UNTIL(club_open_day(witness) == 2);
    ck_assert_int_eq(club_send(club, "blue-1", 1, 1, "I: HOLD")->status, 201);
    club_expect(club, 200, "PATCH", club->gm, "{\"status\": \"open\"}");
    ck_assert_int_eq(club_send(club, "blue-1", 1, 2, "I: HOLD")->status, 201);
}
END_TEST

static void *resolve_day_1(void *context)
{
    const Club *club = context;
    g_autofree char *url =
        g_strdup_printf("%s/api/v1/campaigns/%s/days/1/resolve", club->daemon->url, club->slug);
    g_auto(Answer) answer = http_call("POST", url, club->gm, "");
    return answer.status == 200 ? context : nullptr;
}

START_TEST(two_daemons_and_the_gm_at_once_make_one_day)
{
    g_autofree char *database = daemon_database(&shared_daemon, "postgres");
    g_auto(Daemon) second = {};
    DAEMON_START(&second, "--database", database);
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    Club through_second = *club;
    through_second.daemon = &second;
    club_set_deadline(club, 0);
    GThread *threads[8];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("gm", resolve_day_1, i % 2 ? club : &through_second);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        ck_assert_ptr_nonnull(g_thread_join(threads[i]));
    ck_assert_int_eq(count_days(club), 1);
    ck_assert_str_eq(
        club_expect(club, 200, "GET reports/1.json", club->gm, nullptr)->text,
        club_expect(&through_second, 200, "GET reports/1.json", club->gm, nullptr)->text);
}
END_TEST

START_TEST(a_sheet_that_races_the_deadline_is_used_or_refused)
{
    static const char *const squares[] = {"B2", "C2", "D2"};
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    ck_assert_int_eq(club_send(club, "blue-1", 1, 1, "I: MOVE C2")->status, 201);
    club_set_deadline(club, 2 * G_TIME_SPAN_SECOND);
    int accepted = 1;
    const Answer *answer = nullptr;
    while (
        (answer = club_send(club, "blue-1", 1, accepted + 1,
                            arena_printf(club->arena, "I: MOVE %s", squares[(accepted + 1) % 3])))
            ->status == 201) {
        accepted++;
        g_usleep(4000);
    }
    ck_assert_int_eq(answer->status, 409);
    WAIT_UNTIL(club_open_day(club) == 2);
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), squares[accepted % 3]);
    const Answer *report =
        club_expect(club, 200, "GET reports/1.json", club_token(club, "blue-1"), nullptr);
    ck_assert_int_eq(field_number(json_object_get(report->json, "sheet"), "revision"), accepted);
}
END_TEST

START_TEST(a_day_that_fails_holds_only_its_own_campaign)
{
    g_autoptr(Club) broken = club_new(&shared_daemon, "long-road");
    g_autoptr(Club) sound = club_new(&shared_daemon, "long-road");
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    sql_run(sql,
            "SET session_replication_role = replica; UPDATE days SET world = 'x'"
            " WHERE campaign = (SELECT id FROM campaigns WHERE slug = '%s')",
            broken->slug);
    club_set_deadline(broken, -G_TIME_SPAN_HOUR);
    club_set_deadline(sound, 0);
    WAIT_UNTIL(club_open_day(sound) == 2 && g_str_equal(status_of(broken), "held"));
    assert_contains(
        field_text(club_expect(broken, 200, "GET", broken->gm, nullptr)->json, "hold_reason"),
        "damaged");
    assert_lacks(club_expect(broken, 200, "GET", nullptr, nullptr)->text, "damaged");
    ck_assert_int_eq(count_days(broken), 0);
}
END_TEST

START_TEST(requests_stuck_behind_a_lock_stall_no_others)
{
    g_autoptr(Club) stuck = club_new(&shared_daemon, "long-road");
    g_autoptr(Club) other = club_new(&shared_daemon, "long-road");
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    g_autoptr(PGconn) watcher = sql_connect(&shared_daemon);
    sql_run(sql, "BEGIN; SELECT 1 FROM campaigns WHERE slug = '%s' FOR UPDATE", stuck->slug);
    /* More of them than the pool has connections. */
    GThread *threads[48];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new("gm", resolve_day_1, stuck);
    WAIT_UNTIL(
        sql_run(watcher, "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'") >=
        6);
    club_expect(other, 200, "GET /healthz", nullptr, nullptr);
    club_resolve(other, 1);
    ck_assert_int_eq(count_days(stuck), 0);
    sql_run(sql, "COMMIT");
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        ck_assert_ptr_nonnull(g_thread_join(threads[i]));
}
END_TEST

START_TEST(a_caretaker_files_a_sheet_unless_the_player_has)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    club_expect(club, 200, "PATCH seats/blue-1", club->gm, "{\"caretaker\": true}");
    club_expect(club, 200, "PATCH seats/red-1", club->gm, "{\"caretaker\": true}");
    club_send(club, "blue-1", 1, 1, "I: HOLD");
    club_resolve(club, 1);
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "A2");
    ck_assert_str_ne(club_unit_text(club, 1, "X", "square"), "Z2");
    const json_t *sheet =
        club_expect(club, 200, "GET orders/1", club_token(club, "red-1"), nullptr)->json;
    ck_assert_str_eq(field_text(sheet, "origin"), "caretaker");
    assert_contains(field_text(sheet, "sheet"), "X: MOVE");
}
END_TEST

/* Madrid skips 02:30 on 28 March 2027, and has it twice on 31 October. */
static const char *const deadlines[][5] = {
    {"2027-03-26T12:00:00Z", "2027-03-27T01:30:00Z", "2027-03-28T01:00:00Z", "2027-03-29T00:30:00Z",
     "2027-03-30T00:30:00Z"},
    {"2027-10-29T12:00:00Z", "2027-10-30T00:30:00Z", "2027-10-31T01:30:00Z", "2027-11-01T01:30:00Z",
     "2027-11-02T01:30:00Z"},
};

START_TEST(a_clock_change_gives_one_deadline_a_day_and_shifts_no_later_one)
{
    Instant at = 0;
    ck_assert(instant_parse(deadlines[_i][0], &at));
    for (size_t day = 1; day < G_N_ELEMENTS(deadlines[0]); day++) {
        at = deadline_after(at, 2 * 60 + 30, "Europe/Madrid");
        InstantText text = instant_text(at);
        ck_assert_str_eq(text.text, deadlines[_i][day]);
    }
}
END_TEST

Suite *suite_nightly(void)
{
    Suite *suite = suite_create("nightly");
    TCase *tests = suite_add_case(suite, "nightly");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, a_deadline_passes_and_the_day_resolves_with_nobody_present);
    tcase_add_test(tests, a_deadline_long_past_brings_one_day_and_then_time_to_order);
    tcase_add_test(tests, a_paused_campaign_takes_sheets_and_waits);
    tcase_add_test(tests, two_daemons_and_the_gm_at_once_make_one_day);
    tcase_add_test(tests, a_sheet_that_races_the_deadline_is_used_or_refused);
    tcase_add_test(tests, a_day_that_fails_holds_only_its_own_campaign);
    tcase_add_test(tests, requests_stuck_behind_a_lock_stall_no_others);
    tcase_add_test(tests, a_caretaker_files_a_sheet_unless_the_player_has);
    tcase_add_loop_test(tests, a_clock_change_gives_one_deadline_a_day_and_shifts_no_later_one, 0,
                        2);
    return suite;
}
