/* The command line, the demo, and the three example clients. */
#include "tests/suites.h"
#include "tests/support/club.h"

#define ETAPE (BUILD_ROOT "/etape")

static const char *const clients[] = {
    (SOURCE_ROOT "/client-examples/etape.sh"),
    (SOURCE_ROOT "/client-examples/etape.py"),
    (BUILD_ROOT "/etape-client"),
};

/* Returns the path of a file for a sheet. */
static char *set_up_client(const Daemon *daemon, const char *slug, const char *seat,
                           const char *token)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *key = g_build_filename(folder, "keys", "key", nullptr);
    g_setenv("no_proxy", "*", true);
    g_setenv("ETAPE_URL", daemon->url, true);
    g_setenv("ETAPE_CAMPAIGN", slug, true);
    g_setenv("ETAPE_SEAT", seat, true);
    g_setenv("ETAPE_TOKEN", token, true);
    g_setenv("ETAPE_KEY", key, true);
    return g_build_filename(folder, "orders.txt", nullptr);
}

START_TEST(a_client_enrols_sends_orders_and_fetches_a_report)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autofree char *file =
        set_up_client(&shared_daemon, club->slug, "blue-1", club_token(club, "blue-1"));
    g_file_set_contents(file, club_sheet(club, "blue-1", 1, 1, "I: MOVE Sahagún\nII: MOVE Paris"),
                        -1, nullptr);
    g_auto(Ran) enrolled = RUN(nullptr, clients[_i], "enrol");
    ck_assert_msg(enrolled.status == 0, "%s", enrolled.err);
    const json_t *keys =
        json_object_get(club_ask(club, 200, "GET seats/blue-1", club->gm, nullptr), "keys");
    ck_assert_str_eq(enrolled.out,
                     arena_printf(club->arena, "Enrolled %s\n",
                                  field_text(json_array_get(keys, 0), "fingerprint")));
    g_auto(Ran) sent = RUN(nullptr, clients[_i], "send", file);
    ck_assert_msg(sent.status == 0, "%s", sent.err);
    assert_contains(sent.out, "losing men on day 4");
    assert_contains(sent.out, "there is no town \"Paris\"");
    assert_contains(sent.out, "BEGIN SSH SIGNATURE");

    club_resolve(club, 1);
    g_auto(Ran) report = RUN(nullptr, clients[_i], "report");
    assert_contains(report.out, "went from Astorga (A2) to D2");
    g_auto(Ran) missing = RUN(nullptr, clients[_i], "report", "9");
    g_autofree char *said = g_strconcat(missing.out, missing.err, nullptr);
    ck_assert_int_ne(missing.status, 0);
    assert_contains(said, "Day 9 has no report");

    g_setenv("ETAPE_SEAT", "red-1", true);
    g_auto(Ran) refused = RUN(nullptr, clients[_i], "enrol");
    ck_assert_int_ne(refused.status, 0);
    ck_assert_str_eq(refused.out, "");
    assert_contains(refused.err, "seat");
}
END_TEST

static void play_demo_days(const Daemon *daemon, const char *slug, int days)
{
    g_autofree char *path = g_build_filename(daemon->data, "demo.token", nullptr);
    g_autofree char *token = g_strchomp(read_text(path));
    g_autofree char *file = set_up_client(daemon, slug, "french-2", token);
    g_auto(Ran) enrolled = RUN(nullptr, clients[0], "enrol");
    ck_assert_int_eq(enrolled.status, 0);
    for (int day = 0; day < days; day++) {
        g_auto(Ran) sheet = RUN(nullptr, clients[day % 2], "sheet");
        if (!*sheet.out)
            return;
        g_file_set_contents(file, sheet.out, -1, nullptr);
        g_auto(Ran) checked = RUN(nullptr, clients[day % 2], "check", file);
        g_auto(Ran) sent = RUN(nullptr, clients[0], "send", file);
        ck_assert_msg(checked.status == 0 && sent.status == 0, "%s%s", checked.out, sent.out);
        assert_contains(sent.out, "Lines refused: 0");
    }
}

static const char *field_of(Arena *arena, const Daemon *daemon, const char *slug, const char *key)
{
    g_auto(Answer) answer = http_call(
        "GET", arena_printf(arena, "%s/api/v1/campaigns/%s", daemon->url, slug), nullptr, nullptr);
    g_autofree char *text = json_dumps(json_object_get(answer.json, key), JSON_ENCODE_ANY);
    return arena_text(arena, text);
}

START_TEST(the_demo_is_played_day_after_day_beside_a_finished_campaign)
{
    g_autoptr(Arena) arena = arena_new();
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--demo");
    ck_assert_str_eq(field_of(arena, &daemon, "demo-finished", "status"), "\"finished\"");
    play_demo_days(&daemon, "demo", 2);
    daemon_signal(&daemon, SIGTERM);
    DAEMON_START(&daemon, "--demo");
    ck_assert_str_eq(field_of(arena, &daemon, "demo", "day"), "3");
    play_demo_days(&daemon, "demo", 8);
    ck_assert_str_eq(field_of(arena, &daemon, "demo", "status"), "\"finished\"");
    daemon_signal(&daemon, SIGTERM);
    DAEMON_START(&daemon, "--demo");
    ck_assert_str_eq(field_of(arena, &daemon, "demo-2", "day"), "1");
}
END_TEST

START_TEST(the_same_seed_gives_the_same_table_on_any_number_of_cores)
{
    g_auto(Ran) first = RUN(nullptr, ETAPE, "simulate", "jaen", "--runs", "12", "--seed", "5");
    g_auto(Ran) one_core =
        RUN(nullptr, "taskset", "1", ETAPE, "simulate", "jaen", "--runs", "12", "--seed", "5");
    g_auto(Ran) other = RUN(nullptr, ETAPE, "simulate", "jaen", "--runs", "12", "--seed", "6");
    assert_contains(first.out, "captured");
    assert_contains(first.out, "attrition");
    ck_assert_str_eq(first.err, "");
    ck_assert_str_eq(first.out, one_core.out);
    ck_assert_str_ne(first.out, other.out);
}
END_TEST

START_TEST(simulate_prints_json_and_shows_progress_on_a_terminal)
{
    g_auto(Ran) ran = RUN(nullptr, ETAPE, "simulate",
                          (SOURCE_ROOT "/tests/scenarios/long-road.json"), "--runs=3", "--json");
    g_autoptr(json_t) sums = json_loads(ran.out, 0, nullptr);
    const json_t *wins = json_object_get(sums, "wins");
    ck_assert_int_eq(
        field_number(wins, "blue") + field_number(wins, "red") + field_number(sums, "draws"), 3);
    ck_assert_int_gt(field_number(json_object_get(sums, "events"), "march"), 0);
    g_autofree char *program = g_shell_quote(ETAPE);
    g_autofree char *command = g_strconcat(program, " simulate jaen --runs 200", nullptr);
    g_auto(Ran) watched = RUN(nullptr, "script", "--quiet", "--command", command, "/dev/null");
    assert_contains(watched.out, " of 200");
}
END_TEST

static const struct {
    const char *arguments[4];
    int status;
    const char *message;
} misuses[] = {
    {{"conquer"}, 2, "there is no command \"conquer\""},
    {{"simulate"}, 2, "Usage: etape simulate"},
    {{"simulate", "waterloo"}, 1, "bridgehead, jaen"},
    {{"simulate", "jaen", "--runs=0"}, 1, "--runs must be"},
    {{"scenario", "check", "missing.json"}, 1, "There is no file missing.json"},
    {{"scenario", "check", (SOURCE_ROOT "/LICENSE")}, 1, "not valid JSON: line 1"},
    {{"serve", "--lisen=x"}, 2, "--lisen"},
    {{"serve", "--listen=8080"}, 1, "HOST:PORT"},
    {{"serve", "--public-url=example.org"}, 1, "https://"},
};

START_TEST(a_misused_command_says_what_is_wrong)
{
    const char *const *given = misuses[_i].arguments;
    g_auto(Ran) ran = RUN(nullptr, ETAPE, given[0], given[1], given[2]);
    ck_assert_int_eq(ran.status, misuses[_i].status);
    assert_contains(ran.err, misuses[_i].message);
}
END_TEST

Suite *suite_commands(void)
{
    Suite *suite = suite_create("commands");
    TCase *examples = suite_add_case(suite, "clients");
    tcase_add_unchecked_fixture(examples, shared_daemon_start, shared_daemon_stop);
    tcase_add_loop_test(examples, a_client_enrols_sends_orders_and_fetches_a_report, 0,
                        G_N_ELEMENTS(clients));
    TCase *tests = suite_add_case(suite, "commands");
    tcase_add_test(tests, the_demo_is_played_day_after_day_beside_a_finished_campaign);
    tcase_add_test(tests, the_same_seed_gives_the_same_table_on_any_number_of_cores);
    tcase_add_test(tests, simulate_prints_json_and_shows_progress_on_a_terminal);
    tcase_add_loop_test(tests, a_misused_command_says_what_is_wrong, 0, G_N_ELEMENTS(misuses));
    return suite;
}
