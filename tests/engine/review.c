/* The check's warnings, and scenario files that name a CSV file, from the command line. */
#include "rules/core/travel.h"
#include "server/base/findings.h"
#include "server/base/scenarios.h"
#include "tests/suites.h"
#include "tests/support/drafting.h"
#include "tests/support/process.h"

#define ETAPE (BUILD_ROOT "/etape")

static char *warnings_of(json_t *scenario)
{
    g_auto(Findings) findings = findings_make(scenario, nullptr);
    g_autofree char *faults = node_faults_text(findings.faults);
    ck_assert_str_eq(faults, "");
    return node_faults_text(findings.warnings);
}

/* On the long road, Astorga is at A2 and Sahagún at P2, and a corps makes three squares a day. */
static const struct {
    const char *changes, *warning;
} spoilt[] = {
    {"{'map/towns/2': {'name': 'Sahagún', 'square': 'H4', 'side': 'blue', 'depot': {}}}",
     ("map.towns[2]: the depot at Sahagún has no road to the main depot at Astorga, so nothing "
      "can be sent between them. Draw one.")},
    {"{'map/towns/2': {'name': 'Sahagún', 'square': 'H1', 'side': 'blue', 'depot': {}}}", ""},
    {("{'map/towns/2': {'name': 'Sahagún', 'square': 'H4', 'side': 'blue', 'depot': {}},"
      " 'map/towns/0/depot/main': false}"),
     ("map.towns[2]: the depot at Sahagún is on no road, so nothing can be sent to or from it. "
      "Draw one.")},
    {"{'units/1/square': 'P2'}", ""},
    {"{'units/1/square': 'Q2'}",
     ("units[1]: Second Corps will lose men on day 4. The nearest supply is at "
      "least 5 days away. Start it nearer, or give its side a source there.")},
    {"{'units/1/square': 'Q2', 'days': 3}", ""},
    {"{'units/1/square': 'L2', 'map/roads': []}",
     ("units[1]: Second Corps will lose men on day 4. It has no way to any supply. Give its side a "
      "source "
      "in reach.")},
    {"{'units/1/supply': 1}",
     ("units[1]: Second Corps will lose men on day 1. The nearest supply is at least 2 days away. "
      "Start it nearer, or give its side a source there.")},
    {"{'sides/0/objectives': [{'towns': ['Sahagún']}], 'days': 3}", ""},
    {"{'sides/0/objectives': [{'towns': ['Sahagún']}], 'days': 2}",
     ("sides[0].objectives[0]: this is out of reach: Sahagún is at least 3 days away, and the "
      "campaign lasts 2. Make it longer, or start nearer.")},
    {"{'sides/0/objectives': [{'towns': ['Burgos', 'Astorga'], 'hold': 1}], 'days': 1}", ""},
    {"{'sides/0/objectives': [{'towns': ['Benavente', 'Sahagún']}], 'map/roads': []}",
     ("sides[0].objectives[0]: this is out of reach: the side has no way to Sahagún. Draw a road "
      "or a bridge.")},
};

START_TEST(what_would_spoil_the_game_is_warned_of)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    drafting_change(scenario, spoilt[_i].changes);
    g_autofree char *warnings = warnings_of(scenario);
    ck_assert_str_eq(warnings, spoilt[_i].warning);
}
END_TEST

START_TEST(no_built_in_scenario_has_anything_out_of_reach)
{
    g_auto(GStrv) names = scenarios_list();
    for (char **name = names; *name; name++) {
        g_autoptr(json_t) scenario = scenarios_built_in(*name, nullptr);
        g_autofree char *warnings = warnings_of(scenario);
        g_auto(GStrv) lines = g_strsplit(warnings, "\n", -1);
        for (char **line = lines; *line; line++)
            assert_contains(*line, "Unless that is meant");
    }
}
END_TEST

START_TEST(a_unit_that_starts_in_trouble_is_warned_of_in_its_own_rules_words)
{
    g_autoptr(json_t) scenario = drafting_parse(
        "{'rules': 'sector', 'map': {'terrain': ['......'], 'towns': ["
        "  {'name': 'Here', 'square': 'A1', 'side': 'a'}]},"
        " 'sides': [{'id': 'a', 'capital': 'Here'}], 'seats': [{'id': 'a', 'side': 'a'}],"
        " 'units': [{'id': 'X', 'kind': 'infantry', 'seat': 'a', 'square': 'A1'}]}");
    g_autofree char *warnings = warnings_of(scenario);
    assert_contains(warnings, "sides: there is only one side");
    assert_contains(warnings, "units[0]: X will be disorganised at Here (A1) after turn 1");
}
END_TEST

static const struct {
    const char *scenario, *changes, *warning;
} spoilt_under_own_rules[] = {
    {"border-war", "{'map/roads': [['H3', 'H2'], ['H7', 'H8']]}",
     "Ashby supplies nothing, because no road joins it to the capital, Arlon."},
    {"border-war", "{'sides/0/capital': null}", "has no capital. Give it one."},
    {"shobdon", "{'sides/0/target': 1000}", "sides[0].target: this is out of reach"},
};

START_TEST(a_rule_system_adds_warnings_of_its_own)
{
    g_autoptr(json_t) scenario = game_scenario(spoilt_under_own_rules[_i].scenario);
    drafting_change(scenario, spoilt_under_own_rules[_i].changes);
    g_autofree char *warnings = warnings_of(scenario);
    assert_contains(warnings, spoilt_under_own_rules[_i].warning);
}
END_TEST

/* With one point a square or a whole day's, nothing is lost at nightfall. */
START_TEST(a_survey_agrees_with_the_pathfinder_until_its_budget_is_spent)
{
    static const Pace pace = {.points = 1, .road = 1, .open = 1};
    g_autoptr(Game) game = game_named("jaen");
    const Map *map = &game->scenario->map;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(Square));
    g_array_append_val(sources, map->towns[0].square);
    Travel *travel = travel_new(arena, map, map->width * map->height * 2);
    for (TravelWay way = TRAVEL_FROM_SOURCES; way <= TRAVEL_TO_SOURCES; way++) {
        travel_begin(travel, pace, way, sources);
        for (int i = 0; i < map->width * map->height; i++) {
            Square ends[] = {map->towns[0].square, square_at(i % map->width, i / map->width)};
            PathQuery query = {ends[way], ends[!way], .pace = pace};
            Path path;
            bool found = path_find(game->paths, &query, arena, &path);
            ck_assert_int_eq(travel_days(travel, ends[1]), found ? path.arrival : NONE);
        }
    }
    ck_assert(!travel_is_spent(travel));
    travel = travel_new(arena, map, 10);
    travel_begin(travel, pace, TRAVEL_FROM_SOURCES, sources);
    ck_assert_int_eq(travel_days(travel, square_parse("N8")), 0);
    ck_assert(travel_is_spent(travel));
}
END_TEST

/* Saves a scenario that names a CSV file, with the file. Returns the scenario's path. */
static char *save_with_table(json_t *scenario, const char *named, const char *table)
{
    g_autofree char *folder = scratch_folder();
    g_free(drafting_save(folder, "army.csv", table));
    g_autoptr(json_t) naming = json_copy(scenario);
    drafting_set(naming, "units", json_string(named));
    g_autofree char *text = json_dumps(naming, 0);
    return drafting_save(folder, "mine.json", text);
}

START_TEST(each_built_in_scenario_is_built_again_from_its_exported_units)
{
    g_auto(GStrv) names = scenarios_list();
    for (char **name = names; *name; name++) {
        g_autoptr(json_t) original = scenarios_built_in(*name, nullptr);
        g_auto(Ran) exported = RUN(nullptr, ETAPE, "scenario", "units", *name);
        g_autofree char *path = save_with_table(original, "army.csv", exported.out);
        g_auto(Ran) built = RUN(nullptr, ETAPE, "scenario", "build", path);
        ck_assert_msg(built.status == 0, "%s", built.err);
        g_autoptr(json_t) again = json_loads(built.out, 0, nullptr);
        assert_json_eq(again, original);
    }
}
END_TEST

START_TEST(the_check_lists_every_fault_with_its_row)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    drafting_change(scenario, "{'settings': {'suply_reach': 2}, 'map/towns/2/name': 'Benavente'}");
    g_autofree char *path = save_with_table(scenario, "army.csv",
                                            "Blue\n\nid;kind;seat;square;guns\n"
                                            "I;corps;blue-1;K1;\n\nII;corps;blue-1;A2;many\n");
    static const char *const faults[] = {
        "army.csv, row 4, square: K1 is water.",
        "army.csv, row 6, guns: \"many\" is not a plain whole number.",
        "seats[1]: \"red-1\" has no units.",
        "map.towns[2].name: another town is called \"Benavente\".",
        "settings: unknown field \"suply_reach\". Did you mean \"supply_reach\"?",
    };
    g_auto(Ran) ran =
        _i ? RUN(nullptr, ETAPE, "simulate", path) : RUN(nullptr, ETAPE, "scenario", "check", path);
    ck_assert_int_eq(ran.status, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        assert_contains(ran.err, faults[i]);
}
END_TEST

START_TEST(a_warning_does_not_fail_the_check)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    g_autofree char *path = save_with_table(
        scenario, "army.csv", "id,kind,seat,square\nI,corps,blue-1,A2\nX,corps,red-1,C2\n");
    g_auto(Ran) ran = RUN(nullptr, ETAPE, "scenario", "check", path);
    ck_assert_int_eq(ran.status, 0);
    assert_contains(ran.out,
                    "2 units, 12 days.\nwarning: army.csv, row 3: X will lose men on day 4");
}
END_TEST

START_TEST(the_table_must_be_beside_the_scenario)
{
    static const char *const named[][2] = {{"../army.csv", "units: \"../army.csv\" is a path."},
                                           {"navy.csv", "/navy.csv."}};
    g_autoptr(json_t) scenario = game_scenario("long-road");
    g_autofree char *path = save_with_table(scenario, named[_i][0], "");
    g_auto(Ran) ran = RUN(nullptr, ETAPE, "scenario", "build", path);
    ck_assert_int_eq(ran.status, 1);
    assert_contains(ran.err, named[_i][1]);
}
END_TEST

Suite *suite_review(void)
{
    Suite *suite = suite_create("review");
    TCase *tests = suite_add_case(suite, "review");
    tcase_add_loop_test(tests, what_would_spoil_the_game_is_warned_of, 0, G_N_ELEMENTS(spoilt));
    tcase_add_test(tests, no_built_in_scenario_has_anything_out_of_reach);
    tcase_add_test(tests, a_unit_that_starts_in_trouble_is_warned_of_in_its_own_rules_words);
    tcase_add_loop_test(tests, a_rule_system_adds_warnings_of_its_own, 0,
                        G_N_ELEMENTS(spoilt_under_own_rules));
    tcase_add_test(tests, a_survey_agrees_with_the_pathfinder_until_its_budget_is_spent);
    tcase_add_test(tests, each_built_in_scenario_is_built_again_from_its_exported_units);
    tcase_add_loop_test(tests, the_check_lists_every_fault_with_its_row, 0, 2);
    tcase_add_test(tests, a_warning_does_not_fail_the_check);
    tcase_add_loop_test(tests, the_table_must_be_beside_the_scenario, 0, 2);
    return suite;
}
