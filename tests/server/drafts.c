/* Work on drafts through the API, and what keeps a stranger from making it costly. */
#include "server/campaign/drafts.h"

#include "server/base/scenarios.h"
#include "server/base/schema.h"
#include "server/base/turnstile.h"
#include "server/campaign/balance.h"
#include "tests/suites.h"
#include "tests/support/club.h"
#include "tests/support/drafting.h"

static Answer call(const char *path, const char *token, const char *body)
{
    g_autofree char *url = g_strconcat(shared_daemon.url, path, nullptr);
    return http_call(body ? "POST" : "GET", url, token, body);
}

static Answer send_draft(const char *action, const char *token, const json_t *scenario)
{
    g_autofree char *path =
        g_strconcat("/api/v1/", token ? "operator/" : "", "drafts/", action, nullptr);
    g_autofree char *body = json_dumps(scenario, JSON_COMPACT | JSON_ENCODE_ANY);
    return call(path, token, body);
}

START_TEST(a_draft_with_faults_is_still_drawn_and_its_text_stays_text)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    drafting_change(scenario, "{'map/towns/2/name': '<script>', 'units/0/square': 'b02',"
                              " 'units/1/kind': 7, 'colour': 1}");
    g_auto(Answer) answer = send_draft("preview", nullptr, scenario);
    const json_t *faults = json_object_get(answer.json, "faults");
    ck_assert_int_eq(json_array_size(faults), 2);
    assert_json_is(json_object_get(json_array_get(faults, 0), "path"), "[]");
    assert_json_is(json_object_get(json_array_get(faults, 1), "path"), "['units', 1, 'kind']");
    assert_json_is(json_object_get(answer.json, "places"),
                   "{'b02': 'B2', 'Astorga': 'A2', 'Burgos': 'Z2', 'Benavente': 'H2'}");
    assert_contains(field_text(answer.json, "map"), "&lt;script&gt;");
    assert_lacks(field_text(answer.json, "map"), "<script>");
}
END_TEST

START_TEST(a_wrong_value_in_any_part_is_answered)
{
    static const char *const actions[] = {"open", "preview", "write-units", "balance"};
    static const char *const paths[] = {"rules",       "map",         "map/terrain/1",
                                        "map/towns/0", "map/roads/0", "sides/0",
                                        "seats",       "units",       "units/0"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(json_t) scenario = game_scenario("long-road");
        drafting_set(scenario, paths[i], json_integer(7));
        for (size_t j = 0; j < G_N_ELEMENTS(actions); j++) {
            g_auto(Answer) answer = send_draft(actions[j], nullptr, scenario);
            ck_assert_msg(answer.status == 200 || answer.status == 422, "%s with %s: %s",
                          actions[j], paths[i], answer.text);
        }
    }
}
END_TEST

START_TEST(the_server_opens_no_file_that_a_scenario_names)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *path = drafting_save(
        folder, "army.csv", "id,kind,seat,square\nI,corps,blue-1,A2\nX,corps,red-1,Z2\n");
    g_autoptr(json_t) scenario = game_scenario("long-road");
    drafting_set(scenario, "units", json_string(path));
    g_autoptr(json_t) request = json_pack("{ss sO}", "slug", "named", "scenario", scenario);
    g_autofree char *body = json_dumps(request, 0);
    g_auto(Answer) created = call("/api/v1/campaigns", shared_daemon.operator_token, body);
    ck_assert_int_eq(created.status, 422);
    assert_contains(created.text, "the server opens no file");
    g_auto(Answer) checked = send_draft("check", nullptr, scenario);
    assert_contains(checked.text, "the server opens no file");
}
END_TEST

START_TEST(only_the_operator_may_bring_a_large_scenario)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    json_t *terrain = json_object_get(json_object_get(scenario, "map"), "terrain");
    while (json_array_size(terrain) * 26 <= GUEST_SQUARES_MAX)
        json_array_append(terrain, json_array_get(terrain, 0));
    g_auto(Answer) guests = send_draft("check", nullptr, scenario);
    ck_assert_int_eq(guests.status, 413);
    assert_contains(guests.text, "10,000 squares");
    g_auto(Answer) impostors = send_draft("check", "guess", scenario);
    ck_assert_int_eq(impostors.status, 403);
    g_auto(Answer) operators = send_draft("check", shared_daemon.operator_token, scenario);
    assert_json_is(operators.json, "{'faults': [], 'warnings': []}");

    g_autofree char *long_file = g_strnfill(GUEST_BYTES_MAX + 1, ' ');
    g_auto(Answer) unread = call("/api/v1/drafts/open", nullptr, long_file);
    ck_assert_int_eq(unread.status, 413);
}
END_TEST

START_TEST(the_slices_of_a_balance_check_add_up_to_what_simulate_finds)
{
    g_autoptr(json_t) scenario = game_scenario("jaen");
    drafting_change(scenario,
                    "{'days': 6, 'sides/0/objectives': [{'towns': ['Úbeda', 'Huelma']}]}");
    json_int_t games = 0;
    json_int_t wins = 0;
    while (games < BALANCE_GAMES) {
        g_autofree char *action = g_strdup_printf("balance?played=%lld", games);
        g_auto(Answer) slice = send_draft(action, shared_daemon.operator_token, scenario);
        ck_assert_int_eq(slice.status, 200);
        const json_t *sums = json_object_get(slice.json, "sums");
        games += field_number(sums, "games");
        wins += field_number(json_object_get(sums, "wins"), "french");
    }
    g_autofree char *folder = scratch_folder();
    g_autofree char *text = json_dumps(scenario, 0);
    g_autofree char *path = drafting_save(folder, "short.json", text);
    g_auto(Ran) ran = RUN(nullptr, (BUILD_ROOT "/etape"), "simulate", path, "--runs=200", "--json");
    g_autoptr(json_t) simulated = json_loads(ran.out, 0, nullptr);
    ck_assert_int_eq(games, field_number(simulated, "runs"));
    ck_assert_int_eq(wins, field_number(json_object_get(simulated, "wins"), "french"));
    ck_assert(wins > 0 && wins < games);
}
END_TEST

START_TEST(a_slice_shows_who_starves_and_where_and_keeps_to_its_time)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    drafting_change(scenario, "{'days': 2, 'map/roads': [], 'map/terrain/0': "
                              "'....^^....~.........^^..~.', 'map/terrain/1': "
                              "'..........~..............~', 'map/towns/3/square': 'Z3',"
                              " 'units/2/square': 'Z3', 'units/1/square': 'Z1',"
                              " 'units/1/supply': 1}");
    g_autoptr(World) opening = scenarios_read(scenario, nullptr);
    g_autoptr(json_t) slice =
        balance_play(opening, (BalanceSlice){.limit = G_TIME_SPAN_HOUR}, nullptr);
    assert_json_is(json_object_get(slice, "sums"),
                   "{'games': 1, 'days': 2, 'draws': 0, 'wins': {'red': 1},"
                   " 'troubles': {'Second Corps: starves': 1}, 'squares': {'Z1': 2}}");
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(balance_play(opening, (BalanceSlice){.limit = -1}, &error));
    assert_contains(error->message, "etape simulate");
}
END_TEST

static void *pass_through(void *turnstile)
{
    bool admitted = turnstile_enter(turnstile, nullptr);
    if (admitted)
        turnstile_leave(turnstile);
    return admitted ? turnstile : nullptr;
}

START_TEST(guests_take_turns_with_rests_between_and_a_full_queue_is_refused)
{
    enum { JOB_MICROSECONDS = 30'000 };
    static Turnstile turnstile;
    GThread *waiting[TURNSTILE_QUEUE_MAX - 1];
    ck_assert(turnstile_enter(&turnstile, nullptr));
    for (size_t i = 0; i < G_N_ELEMENTS(waiting); i++)
        waiting[i] = g_thread_new("guest", pass_through, &turnstile);
    WAIT_UNTIL(g_atomic_int_get(&turnstile.queued) == TURNSTILE_QUEUE_MAX);
    g_autoptr(GError) error = nullptr;
    ck_assert(!turnstile_enter(&turnstile, &error));
    ck_assert_int_eq(problem_of(error), PROBLEM_TOO_MANY);

    g_usleep(JOB_MICROSECONDS);
    gint64 left = g_get_monotonic_time();
    turnstile_leave(&turnstile);
    for (size_t i = 0; i < G_N_ELEMENTS(waiting); i++)
        ck_assert_ptr_nonnull(g_thread_join(waiting[i]));
    ck_assert_int_ge(turnstile.entered, left + JOB_MICROSECONDS);
}
END_TEST

START_TEST(the_reference_page_has_every_field_of_the_schema)
{
    static const char *const parts[] = {"",      "settings",         "map",  "map/towns", "sides",
                                        "seats", "sides/objectives", "units"};
    for (const RuleSystem *const *rules = rule_systems; *rules; rules++) {
        g_autofree char *path = g_strconcat("/editor/reference/", (*rules)->name, nullptr);
        g_auto(Answer) page = call(path, nullptr, nullptr);
        g_autoptr(json_t) schema = schema_for(*rules);
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            const char *name = nullptr;
            json_t *field = nullptr;
            json_object_foreach (schema_fields(schema, parts[i]), name, field) {
                g_autofree char *cell = g_strdup_printf(">%s</", name);
                assert_contains(page.text, cell);
            }
        }
        assert_contains(page.text, "<td>1 to 1,000<small>by default 20</small>");
        assert_contains(page.text, "<code><b>terrain</b></code>");
    }
}
END_TEST

Suite *suite_drafts(void)
{
    Suite *suite = suite_create("drafts");
    TCase *tests = suite_add_case(suite, "drafts");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, a_draft_with_faults_is_still_drawn_and_its_text_stays_text);
    tcase_add_test(tests, a_wrong_value_in_any_part_is_answered);
    tcase_add_test(tests, the_server_opens_no_file_that_a_scenario_names);
    tcase_add_test(tests, only_the_operator_may_bring_a_large_scenario);
    tcase_add_test(tests, the_slices_of_a_balance_check_add_up_to_what_simulate_finds);
    tcase_add_test(tests, a_slice_shows_who_starves_and_where_and_keeps_to_its_time);
    tcase_add_test(tests, guests_take_turns_with_rests_between_and_a_full_queue_is_refused);
    tcase_add_test(tests, the_reference_page_has_every_field_of_the_schema);
    return suite;
}
