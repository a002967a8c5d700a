/* What the rule cases cannot say of the rule systems: their tables, their odds, and rulings. */
#include "rules/core/table.h"
#include "rules/core/tabletop.h"
#include "server/base/text.h"
#include "tests/suites.h"
#include "tests/support/random_world.h"

enum { TRIALS = 4000, MARGIN = TRIALS * 25 / 1000 };

static void check_fields(const char *book, const Field *fields, int count, int most)
{
    ck_assert_int_le(count, most);
    for (const Field *field = fields; field < fields + count; field++) {
        g_autofree char *quoted = g_strdup_printf("`%s`", field->name);
        ck_assert_msg(field->help && *field->help, "%s has no help", field->name);
        ck_assert_int_eq(field->type == FIELD_CHOICE, field->choices != nullptr);
        assert_contains(book, quoted);
    }
}

static char *read_page(const char *name)
{
    g_autofree char *path = g_strdup_printf(SOURCE_ROOT "/docs/%s.md", name);
    char *page = nullptr;
    ck_assert(g_file_get_contents(path, &page, nullptr, nullptr));
    return page;
}

START_TEST(a_table_is_whole_and_all_of_it_is_in_the_docs)
{
    const RuleSystem *rules = rule_systems[_i];
    g_autofree char *own = read_page(rules->name);
    g_autofree char *common = read_page("scenarios");
    g_autofree char *book = g_strconcat(own, common, nullptr);
    check_fields(book, rules->unit_fields, rules->unit_field_count, UNIT_FIELDS_MAX);
    check_fields(book, rules->town_fields, rules->town_field_count, TRAITS_MAX);
    check_fields(book, rules->side_fields, rules->side_field_count, TRAITS_MAX);
    check_fields(book, rules->seat_fields, rules->seat_field_count, TRAITS_MAX);
    for (int i = 0; i < rules->unit_field_count; i++) {
        ck_assert_uint_ne(rules->unit_fields[i].kinds, 0);
        ck_assert_int_eq(rules->unit_fields[i].nouns != nullptr, i < rules->store_count);
    }
    size_t covered = 0;
    for (int i = 0; i < rules->setting_count; i++) {
        ck_assert_ptr_nonnull(rules->settings[i].help);
        covered += sizeof(int) * rules->settings[i].count;
    }
    ck_assert_uint_eq(covered, rules->settings_size);
    for (int i = 0; i < rules->verb_count; i++)
        assert_contains(own, rules->verbs[i].name);
    ck_assert_int_eq(rules->verbs[rules->verb_count - 1].role, VERB_RESETS);
    ck_assert_int_le(rules->store_count, STORES_MAX);
    ck_assert_int_le(rules->gauge_count, GAUGES_MAX);
}
END_TEST

static const char *const built_in[][2] = {
    {"sector", "border-war"}, {"motorised", "bridgehead"}, {"evacuation", "shobdon"}};

START_TEST(the_sheet_in_a_rule_book_is_accepted)
{
    g_autofree char *book = read_page(built_in[_i][0]);
    g_autoptr(Game) game = game_named(built_in[_i][1]);
    const char *start = strstr(book, "CAMPAIGN ");
    g_autofree char *text = g_strndup(start, strstr(start, "```") - start);
    const Sheet *sheet = sheet_read(game->world->arena, text, nullptr);
    g_autoptr(json_t) answer = game_check_sheet(game, game_seat(game, sheet->seat), text);
    ck_assert_uint_ge(sheet->lines->len, 3);
    ck_assert_pstr_eq(field_text(json_array_get(json_object_get(answer, "errors"), 0), "message"),
                      nullptr);
}
END_TEST

START_TEST(another_systems_verb_is_refused_with_what_the_unit_can_do)
{
    const RuleSystem *rules = rule_systems[_i];
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    g_autoptr(json_t) scenario = random_scenario_for(rules, random, 15, 1);
    g_autoptr(Game) game = game_new(scenario);
    const Unit *unit = ((Army *)game->world->armies->pdata[0])->units->pdata[0];
    int foreign = 0;
    for (const RuleSystem *const *other = rule_systems; *other; other++) {
        for (const Verb *verb = (*other)->verbs; verb < (*other)->verbs + (*other)->verb_count;
             verb++) {
            bool shared = false;
            for (int i = 0; i < rules->verb_count; i++)
                shared |= g_str_equal(rules->verbs[i].name, verb->name);
            if (shared)
                continue;
            g_autofree char *line = g_strdup_printf("%s: %s B2", unit->id, verb->name);
            g_autoptr(json_t) answer = game_check(game, unit->seat, line);
            const char *message =
                field_text(json_array_get(json_object_get(answer, "errors"), 0), "message");
            assert_contains(message, "which can be told to ");
            assert_contains(message, "HOLD");
            foreign++;
        }
    }
    ck_assert_int_gt(foreign, 0);
}
END_TEST

/* The empty plain, with the towns and units of `changes` and the rest of its fields. */
static Game *plain_with(const char *changes)
{
    g_autoptr(json_t) scenario = game_scenario("plain");
    g_autoptr(json_t) parsed = game_json(changes);
    json_object_update_recursive(scenario, parsed);
    return game_new(scenario);
}

#define BLUE "'seat': 'blue-1', 'square': "
#define RED "'seat': 'red-1', 'square': "
#define SECTOR(attacker)                                                                           \
    "{'rules': 'sector', 'map': {'towns': [{'name': 'Field', 'square': 'A1', 'side': 'blue', "     \
    "'airfield': true}]}, 'units': [{'id': 'L', 'kind': 'logistics', " BLUE                        \
    "'A2'}, {'id': 'H', 'kind': 'hq', " BLUE "'B1'}, "                                             \
    "{'id': 'A', 'kind': '" attacker "', " BLUE "'A1'}, {'id': 'X', 'kind': 'hq', " RED "'C3'}]}"
#define MOTORISED(attacker)                                                                        \
    "{'rules': 'motorised', 'units': [{'id': 'A', 'kind': 'battalion', " BLUE "'A1'}, "            \
    "{'id': 'P', 'kind': '" attacker "', 'battalion': 'A', " BLUE                                  \
    "'A1'}, {'id': 'D', 'kind': 'dump', 'fuel': 1, " RED "'B1'}]}"

static const struct {
    const char *position, *order, *event, *result;
    int expected;
} odds[] = {
    {SECTOR("helicopter"), "A: STRIKE C3", "helicopter_lost", nullptr, TRIALS / 4},
    {SECTOR("artillery"), "A: FIRE C3", "artillery_attack", "suppressed", TRIALS / 2},
    {MOTORISED("tank"), "A: ATTACK B1 CAPTURE", "stores_captured", nullptr, TRIALS / 2},
    {MOTORISED("infantry"), "A: ATTACK B1 CAPTURE", "stores_captured", nullptr, TRIALS * 2 / 3},
};

static Table *table_with(const Game *game, const World *world, const char *lines)
{
    Table *table = table_new(world);
    g_autofree char *sheet = game_sheet(game, 0, lines);
    ck_assert_int_eq(table_add_sheet(table, 0, sheet, nullptr)->errors->len, 0);
    return table;
}

START_TEST(seeded_dice_come_out_at_the_stated_odds)
{
    g_autoptr(Game) game = plain_with(odds[_i].position);
    g_autoptr(Table) table = table_with(game, game->world, odds[_i].order);
    int count = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
        Dice dice = game_dice(seed, 1);
        g_autoptr(World) evening =
            resolve_day(game->world, table->orders, &dice, game->paths, nullptr);
        EACH (const Event, event, evening->events) {
            const EventKind *kind = &game->scenario->rules->events[event->kind];
            count += g_str_equal(kind->name, odds[_i].event) &&
                     g_strcmp0(kind->result, odds[_i].result) == 0;
        }
    }
    ck_assert_msg(ABS(count - odds[_i].expected) < MARGIN, "%d in %d", count, TRIALS);
}
END_TEST

/* The faults, which are empty if it was applied. */
static char *try_ruling(World *morning, json_t *ruling)
{
    g_auto(Form) form = form_open(ruling);
    ruling_apply(morning, &form.root);
    return node_faults_text(form.root.faults);
}

/* Plays the day from a morning with these orders for the first seat, and gives the GM's report. */
static json_t *play_from(Game *game, const World *morning, const char *lines)
{
    g_autoptr(Table) table = table_with(game, morning, lines);
    g_autoptr(GError) error = nullptr;
    Dice dice = game_dice(0, 1);
    World *evening = resolve_day(morning, table->orders, &dice, game->paths, &error);
    assert_no_error(error);
    world_free(game->world);
    game->world = evening;
    g_ptr_array_unref(game->views);
    game->views = resolve_views(evening, game->paths);
    return game_report(game, "gm");
}

/* A scenario, a ruling, and then a unit and its fields that evening, or else words of the refusal.
 */
static const char *const rulings[][4] = {
    {"border-war", "{'unit': '1T', 'set': {'square': 'G1', 'defence': 9}}", "1T",
     "{'defence': 9, 'supplied': false}"},
    {"border-war", "{'unit': '1L', 'set': {'size': 1}}", "1T", "{'supplied': false}"},
    {"border-war", "{'add': {'id': 'N', 'kind': 'hq', 'seat': 'arden-north', 'square': 'Arlon'}}",
     "N", "{'size': 3, 'supplied': true}"},
    {"border-war", "{'unit': '1T', 'set': {'square': 'Belmar Field'}}", nullptr,
     "an enemy is there"},
    {"border-war", "{'unit': '1T', 'set': {'supply': 1}}", nullptr, "unknown field"},
    {"border-war", "{'town': 'Arlon', 'set': {'stock': 1}}", nullptr, "keeps none"},

    {"bridgehead", "{'unit': '4T', 'set': {'ammo': 1, 'fuel': 0}}", "4T", "{'ammo': 1, 'fuel': 0}"},
    {"bridgehead", "{'remove': '4T.1'}", "4T", "{'morale_strength': 3}"},
    {"bridgehead", "{'add': {'id': 'N', 'kind': 'battalion', 'seat': 'red-main', 'square': 'A1'}}",
     "N", "{'ammo': 4, 'fuel': 4}"},
    {"bridgehead", "{'unit': 'dump', 'set': {'seat': 'red-main'}}", "dump",
     "{'side': 'red', 'ammo': 4, 'fuel': 4}"},
    {"bridgehead", "{'remove': '1T'}", nullptr, "1T.1 would have no battalion"},
    {"bridgehead", "{'unit': '4T.1', 'set': {'seat': 'grey-front', 'square': 'Q1'}}", nullptr,
     "needs a battalion"},
    {"shobdon", "{'unit': 'CT1', 'set': {'internees': 1}}", "CT1", "{'cargo': 2, 'guards': 2}"},
    {"shobdon", "{'unit': 'C1', 'set': {'men': 3, 'chests': 1}}", "C1", "{'men': 3, 'chests': 1}"},
    {"shobdon", "{'unit': 'CT1', 'set': {'chests': 3}}", nullptr, "takes 3 spaces, and it has 2"},
    {"shobdon", "{'unit': 'cells', 'set': {'guards': 0}}", nullptr, "need from 3 to 6 guards"},
    {"shobdon", "{'unit': 'AC', 'set': {'chests': 1}}", nullptr, "no such field"},
};

START_TEST(a_ruling_changes_a_unit_or_is_refused)
{
    g_autoptr(Game) game = game_named(rulings[_i][0]);
    g_autoptr(World) morning = ruling_open_morning(game->world);
    g_autoptr(json_t) ruling = game_json(rulings[_i][1]);
    g_autofree char *faults = try_ruling(morning, ruling);
    if (!rulings[_i][2]) {
        assert_contains(faults, rulings[_i][3]);
        return;
    }
    ck_assert_str_eq(faults, "");
    g_autoptr(json_t) report = play_from(game, morning, "");
    g_autoptr(json_t) expected = game_json(rulings[_i][3]);
    json_t *unit = find_item(report, "units", "id", rulings[_i][2]);
    const char *key = nullptr;
    json_t *value = nullptr;
    json_object_foreach (expected, key, value)
        ck_assert_msg(json_equal(json_object_get(unit, key), value), "%s", json_dumps(unit, 0));
}
END_TEST

#define PLATOON(id, battalion, place)                                                              \
    "{'id': '" id "', 'kind': 'tank', 'battalion': '" battalion "', " place "}"

START_TEST(a_tabletop_result_takes_the_place_of_the_fire_rolls)
{
    static const char position[] =
        "{'rules': 'motorised', 'units': [{'id': 'A', 'kind': 'battalion', " BLUE
        "'A4'}, " PLATOON("A1", "A", BLUE "'A4'") ", " PLATOON("A2", "A", BLUE "'A4'") ", " PLATOON(
            "A3", "A",
            BLUE "'A4'") ", " PLATOON("A4", "A",
                                      BLUE "'A4'") ", {'id': 'X', 'kind': 'battalion', " RED
                                                   "'D4'}, " PLATOON("X1", "X", RED "'D4'") "]}";
    g_autoptr(Game) trial = plain_with(position);
    g_autoptr(Game) game = plain_with(position);
    g_autoptr(World) unruled = ruling_open_morning(trial->world);
    g_autoptr(json_t) by_dice = play_from(trial, unruled, "A: ATTACK O4");
    ck_assert_ptr_nonnull(find_item(by_dice, "events", "kind", "fire"));
    ck_assert_int_eq(trial->world->engagements->len, 1);

    const Engagement *engagement = trial->world->engagements->pdata[0];
    g_autoptr(json_t) result = game_json("{'winner': 'red', 'losses': {'A': {'platoons': 3}}}");
    json_object_set_new(result, "battle", json_string(square_name(engagement->square).text));
    g_auto(Form) form = form_open(result);
    tabletop_complete_verdict(trial->world, &form.root);
    g_autoptr(World) morning = ruling_open_morning(game->world);
    g_autofree char *faults = try_ruling(morning, result);
    ck_assert_str_eq(faults, "");
    g_autoptr(json_t) report = play_from(game, morning, "A: ATTACK O4");
    const json_t *loser = find_item(report, "units", "id", "A");
    ck_assert_ptr_null(find_item(report, "events", "kind", "fire"));
    ck_assert_int_eq(field_number(loser, "morale_strength"), 1);
    ck_assert_int_eq(field_number(loser, "ammo"), 3);
    ck_assert_int_eq(json_array_size(json_object_get(loser, "orders")), 0);
}
END_TEST

Suite *suite_systems(void)
{
    Suite *suite = suite_create("systems");
    TCase *tests = suite_add_case(suite, "systems");
    int systems = (int)g_strv_length((char **)rule_systems);
    tcase_add_loop_test(tests, a_table_is_whole_and_all_of_it_is_in_the_docs, 0, systems);
    tcase_add_loop_test(tests, the_sheet_in_a_rule_book_is_accepted, 0, G_N_ELEMENTS(built_in));
    tcase_add_loop_test(tests, another_systems_verb_is_refused_with_what_the_unit_can_do, 0,
                        systems);
    tcase_add_loop_test(tests, seeded_dice_come_out_at_the_stated_odds, 0, G_N_ELEMENTS(odds));
    tcase_add_loop_test(tests, a_ruling_changes_a_unit_or_is_refused, 0, G_N_ELEMENTS(rulings));
    tcase_add_test(tests, a_tabletop_result_takes_the_place_of_the_fire_rolls);
    return suite;
}
