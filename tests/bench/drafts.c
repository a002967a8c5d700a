/* Times the scenario check, the CSV reader and the editor's requests. It asserts only results. */
#include "server/base/schema.h"
#include "server/base/unit_table.h"
#include "tests/suites.h"
#include "tests/support/club.h"
#include "tests/support/drafting.h"
#include "tests/support/large_world.h"

#include <curl/curl.h>

enum { REPEATS = 7, HANG_SECONDS = 900 };

/* A request to the daemon, or with no `url` a check of the file `input` on the command line. */
typedef struct {
    const char *url, *token, *input;
} Job;

static double time_once(const Job *job)
{
    g_autoptr(GTimer) timer = g_timer_new();
    if (job->url) {
        g_auto(Answer) answer = http_call("POST", job->url, job->token, job->input);
        ck_assert_msg(answer.status == 200, "%s", answer.text);
    } else {
        g_auto(Ran) ran = RUN(nullptr, (BUILD_ROOT "/etape"), "scenario", "check", job->input);
        ck_assert_msg(ran.status == 0, "%s", ran.err);
    }
    return g_timer_elapsed(timer, nullptr) * 1000;
}

static void print_median(const char *size, const char *what, Job job)
{
    double times[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        double time = time_once(&job);
        int at = i;
        for (; at > 0 && times[at - 1] > time; at--)
            times[at] = times[at - 1];
        times[at] = time;
    }
    printf("%-34s %-34s %9.1f ms median\n", size, what, times[REPEATS / 2]);
    fflush(stdout);
}

static void time_scenario(const char *size, json_t *scenario)
{
    g_autoptr(Arena) arena = arena_new();
    const char *folder = arena_own(arena, scratch_folder(), g_free);
    const RuleSystem *rules = schema_rules_of(scenario);
    const char *text = arena_own(arena, json_dumps(scenario, JSON_COMPACT), g_free);
    const char *table = arena_own(
        arena, unit_table_write(json_object_get(scenario, "units"), rules, nullptr), g_free);
    drafting_set(scenario, "units", json_string("units.csv"));
    g_autofree char *naming_text = json_dumps(scenario, 0);
    g_autofree char *whole = drafting_save(folder, "whole.json", text);
    g_autofree char *naming = drafting_save(folder, "naming.json", naming_text);
    g_free(drafting_save(folder, "units.csv", table));
    print_median(size, "etape scenario check", (Job){.input = whole});
    print_median(size, "the same, with the units in CSV", (Job){.input = naming});

    const char *const actions[][2] = {
        {"check", text}, {"preview", text}, {"read-units", table}, {"write-units", text}};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        print_median(size, arena_printf(arena, "POST drafts/%s", actions[i][0]),
                     (Job){arena_printf(arena, "%s/api/v1/operator/drafts/%s?rules=%s",
                                        shared_daemon.url, actions[i][0], rules->name),
                           shared_daemon.operator_token, actions[i][1]});
}

/*
 * Each side is to take the town of the side half the list away, so its marches must be timed.
 * Nobody starves, so the check does not stop early with a full list of warnings.
 */
static json_t *with_objectives(LargeWorld size)
{
    json_t *scenario = large_world_scenario(size);
    drafting_change(scenario, "{'settings': {'corps_supply': 20}}");
    EACH_ITEM (side, scenario, "sides")
        json_object_set_new(
            side, "objectives",
            json_pack("[{s[o]}]", "towns",
                      json_sprintf("Town of s%zu", (side_index + size.sides / 2) % size.sides)));
    return scenario;
}

START_TEST(scenarios)
{
    g_autoptr(json_t) small = game_scenario("jaen");
    time_scenario("Jaen", small);
    g_autoptr(json_t) few = with_objectives((LargeWorld){300, .sides = 4, .corps = 20'000});
    time_scenario("300 x 300, 20,000 units, 4 sides", few);
    g_autoptr(json_t) many = with_objectives((LargeWorld){300, .sides = 500, .corps = 20'000});
    time_scenario("the same with 500 sides", many);
    g_autoptr(json_t) most = with_objectives((LargeWorld){1000, .sides = 2000, .corps = 100'000});
    time_scenario("every limit at once", most);
}
END_TEST

int main(void)
{
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return EXIT_FAILURE;
    text_init();
    Suite *suite = suite_create("drafts");
    TCase *one = tcase_create("drafts");
    tcase_set_timeout(one, HANG_SECONDS);
    tcase_add_unchecked_fixture(one, scratch_create, scratch_remove);
    tcase_add_unchecked_fixture(one, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(one, scenarios);
    suite_add_tcase(suite, one);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed > 0;
}
