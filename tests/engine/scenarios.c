/* Reading scenarios, and what is said of bad ones. */
#include "server/base/scenarios.h"
#include "tests/suites.h"
#include "tests/support/drafting.h"

static const struct {
    const char *path, *value, *fault;
} faulty[] = {
    {"tittle", "'x'", "unknown field \"tittle\". Did you mean \"title\"?"},
    {"format", "2", "format: this is newer than format 1"},
    {"rules", "'chess'", "rules: unknown value \"chess\". Use napoleonic"},
    {"days", "'12'", "days: this must be a whole number from 1 to 1000, without quotes."},
    {"settings", "{'suply_reach': 2}",
     "settings: unknown field \"suply_reach\". Did you mean \"supply_reach\"?"},
    {"settings", "{'foot_costs': [1, 2]}", "settings.foot_costs: a list of 3 numbers"},
    {"settings", "{'day_points': 3}", "a square costs 6 points, but day_points is only 3"},
    {"map", "7", "map: an object in {braces} is needed here."},
    {"map/terrain", "[]", "map.terrain: a list of rows"},
    {"map/terrain/1", "'...'", "map.terrain[1]: this row has 3 squares, but the first has 26."},
    {"map/terrain/1", "'..é'", "\"é\" in column C is not terrain"},
    {"map/roads/1", "['A1', 'C3']",
     "map.roads[1][1]: A1 to C3 is not a straight run. Add a corner, such as C1."},
    {"map/towns/1/name", "'astorga'", "map.towns[1].name: another town is called \"astorga\"."},
    {"map/towns/1/name", "'B3'", "is also the name of a square"},
    {"map/towns/1/name", "'Here, There'", "orders could not name"},
    {"map/towns/1/square", "'A2'", "Astorga is there already"},
    {"map/towns/2/square", "'K1'", "map.towns[2].square: K1 is water."},
    {"map/towns/1/depot", "{'stock': 1}", "a town with a depot needs a \"side\""},
    {"map/towns/0/depot/stock", "-1",
     "map.towns[0].depot.stock: this must be a whole number from 0"},
    {"sides/0/supply", "'local'", "a \"local\" side keeps no depots. Take out the one at Astorga."},
    {"sides/1/id", "'Blue'", "sides[1].id: \"Blue\" is used twice."},
    {"seats/1/side", "'green'", "seats[1].side: there is no side \"green\""},
    {"seats/1", "null", "seats[1]: an object"},
    {"units/0/kind", "'corpse'",
     "units[0].kind: unknown value \"corpse\". Did you mean \"corps\"?"},
    {"units/0/square", "'K1'", "units[0].square: K1 is water. Move it to dry ground, such as L1."},
    {"units/0/seat", "'Blue'", "there is no seat \"Blue\" in \"seats\". Did you mean \"blue-1\"?"},
    {"map/towns/1/side", "'bleu'",
     "there is no side \"bleu\" in \"sides\". Did you mean \"blue\"?"},
    {"units/0/square", "'A9'", "A9 is off the map"},
    {"units/0/square", "'H1'", "II cannot share H1 with I"},
    {"units/0/seat", "null", "units[0].seat: this is missing."},
    {"units/0/id", "'I: HOLD'", "units[0].id: \"I: HOLD\" will not do."},
    {"units/0/supply", "5", "units[0].supply: this unit carries at most 4"},
    {"units/0/infantry", "0", "a corps needs at least one infantry brigade"},
    {"units/0/infantry", "4.5", "units[0].infantry: this must be a whole number"},
    {"units/0/hideout", "'A1'", "this kind of unit has no such field"},
    {"units/1/kind", "'militia'", "militia must stand in its own town"},
    {"units/1/kind", "'convoy'", "a convoy needs a load"},
};

START_TEST(a_fault_is_named_with_its_place)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    drafting_set(scenario, faulty[_i].path, drafting_parse(faulty[_i].value));
    g_autofree char *faults = game_faults(scenario);
    assert_contains(faults, faulty[_i].fault);
}
END_TEST

START_TEST(every_fault_is_listed_at_once)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    drafting_change(scenario, "{'days': 0, 'units/1/square': 'K9', 'units/1/id': 'I',"
                              " 'units/2/colour': 'red', 'sides/1/supply': 'local'}");
    g_autofree char *faults = game_faults(scenario);
    g_auto(GStrv) lines = g_strsplit(faults, "\n", -1);
    ck_assert_int_eq(g_strv_length(lines), 5);
    assert_contains(faults, "units[1].id: \"I\" is used twice");
    assert_contains(faults, "sides[1].supply: a \"local\" side keeps no depots");
}
END_TEST

/* Puts each of `values` in place of each value in turn, and counts the scenarios that are refused.
 */
static int spoil_each(json_t *scenario, const json_t *values)
{
    g_autoptr(GPtrArray) containers = g_ptr_array_new();
    g_ptr_array_add(containers, scenario);
    int refused = 0;
    EACH (json_t, container, containers) {
        void *field = json_object_iter(container);
        for (size_t i = 0; field || i < json_array_size(container); i++) {
            g_autoptr(json_t) sound =
                json_incref(field ? json_object_iter_value(field) : json_array_get(container, i));
            for (size_t j = 0; j <= json_array_size(values); j++) {
                json_t *value = j < json_array_size(values) ? json_array_get(values, j) : sound;
                ck_assert_int_eq(field ? json_object_iter_set(container, field, value)
                                       : json_array_set(container, i, value),
                                 0);
                g_autofree char *faults = game_faults(scenario);
                refused += *faults != '\0';
            }
            g_ptr_array_add(containers, sound);
            field = json_object_iter_next(container, field);
        }
    }
    return refused;
}

START_TEST(a_wrong_value_anywhere_is_read_or_refused)
{
    g_auto(GStrv) names = scenarios_list();
    g_autoptr(json_t) scenario = game_scenario(names[_i]);
    g_autoptr(json_t) values = drafting_parse("[null, 7, '', 'A1', [], {}, [null], 1e99]");
    ck_assert_int_gt(spoil_each(scenario, values), 300);
}
END_TEST

static json_t *repeated(json_t *item, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append(list, item);
    json_decref(item);
    return list;
}

START_TEST(each_limit_is_named)
{
    const struct {
        const char *path, *item;
        int count;
        const char *fault;
    } limits[] = {
        {"map/terrain", "'.'", 1001, "the limit is 1,000 × 1,000 squares"},
        {"units", "{}", 100'001, "the limit is 100,000 units"},
        {"seats", "{}", 2001, "the limit is 2,000 seats"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autoptr(json_t) scenario = game_scenario("long-road");
        drafting_set(scenario, limits[i].path,
                     repeated(drafting_parse(limits[i].item), limits[i].count));
        g_autofree char *faults = game_faults(scenario);
        assert_contains(faults, limits[i].fault);
    }
}
END_TEST

START_TEST(a_file_from_windows_reads_the_same)
{
    static const char *const files[] = {"\xEF\xBB\xBF{\r\n\"title\": \"Jaén\"}\r\n",
                                        "{\"title\": \"Ja\xE9n\"}"};
    g_autoptr(GBytes) bytes = g_bytes_new_static(files[_i], strlen(files[_i]));
    g_autoptr(json_t) json = text_parse_json(bytes, "The scenario", nullptr);
    ck_assert_str_eq(field_text(json, "title"), "Jaén");
}
END_TEST

START_TEST(a_setting_changes_the_rule)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    drafting_set(scenario, "settings",
                 drafting_parse("{'foot_costs': [1, 3, 6], 'step_men': 500.0}"));
    g_autoptr(Game) game = game_new(scenario);
    game_order(game, 0, "I: MOVE P2");
    Dice dice = game_dice(0, 1);
    game_play(game, &dice);
    g_autoptr(json_t) report = game_report(game, "blue-1");
    ck_assert_str_eq(field_text(find_item(report, "units", "id", "I"), "square"), "G2");
    ck_assert_int_eq(field_number(find_item(report, "units", "id", "I"), "men"), 21'000);
}
END_TEST

START_TEST(the_manuals_example_has_no_faults)
{
    g_autofree char *page = nullptr;
    ck_assert(g_file_get_contents(SOURCE_ROOT "/docs/scenarios.md", &page, nullptr, nullptr));
    g_autoptr(json_t) scenario = json_loads(strstr(page, "{\n"), JSON_DISABLE_EOF_CHECK, nullptr);
    g_autofree char *faults = game_faults(scenario);
    ck_assert_str_eq(faults, "");

    const char *rows = strstr(page, "```csv\n") + strlen("```csv\n");
    g_autoptr(GBytes) bytes = g_bytes_new(rows, strcspn(rows, "`"));
    g_autoptr(UnitTable) table = unit_table_read(bytes, "army.csv", rule_systems[0]);
    json_object_set(scenario, "units", table->units);
    g_autofree char *with_table = game_faults(scenario);
    ck_assert_str_eq(with_table, "");
    ck_assert_int_eq(table->rows->len, 2);
    ck_assert_int_eq(table->faults->len, 0);
}
END_TEST

START_TEST(the_rule_book_gives_every_setting_and_its_default)
{
    for (const RuleSystem *const *rules = rule_systems; *rules; rules++) {
        g_autofree char *path = g_strdup_printf(SOURCE_ROOT "/docs/%s.md", (*rules)->name);
        g_autofree char *book = nullptr;
        ck_assert(g_file_get_contents(path, &book, nullptr, nullptr));
        for (int i = 0; i < (*rules)->setting_count; i++) {
            const Setting *setting = &(*rules)->settings[i];
            g_autoptr(GString) row = g_string_new(nullptr);
            g_string_printf(row, "| `%s` | ", setting->name);
            for (int j = 0; j < setting->count; j++) {
                if (setting->type == FIELD_SWITCH)
                    g_string_append(row, setting->defaults[j] ? "true" : "false");
                else
                    g_string_append_printf(row, "%s%d", j ? ", " : "", setting->defaults[j]);
            }
            g_string_append(row, " |");
            assert_contains(book, row->str);
        }
    }
}
END_TEST

Suite *suite_scenarios(void)
{
    Suite *suite = suite_create("scenarios");
    TCase *tests = suite_add_case(suite, "scenarios");
    tcase_add_loop_test(tests, a_fault_is_named_with_its_place, 0, G_N_ELEMENTS(faulty));
    tcase_add_test(tests, every_fault_is_listed_at_once);
    g_auto(GStrv) built_in = scenarios_list();
    tcase_add_loop_test(tests, a_wrong_value_anywhere_is_read_or_refused, 0,
                        (int)g_strv_length(built_in));
    tcase_add_test(tests, each_limit_is_named);
    tcase_add_loop_test(tests, a_file_from_windows_reads_the_same, 0, 2);
    tcase_add_test(tests, a_setting_changes_the_rule);
    tcase_add_test(tests, the_manuals_example_has_no_faults);
    tcase_add_test(tests, the_rule_book_gives_every_setting_and_its_default);
    return suite;
}
