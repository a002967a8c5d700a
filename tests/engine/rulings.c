/* Rulings, tabletop verdicts, and the letters and notices in a sheet. */
#include "rules/core/courier.h"
#include "rules/core/scenario_read.h"
#include "rules/core/snapshot.h"
#include "rules/core/table.h"
#include "rules/core/tabletop.h"
#include "server/base/embedded.h"
#include "server/base/text.h"
#include "tests/suites.h"
#include "tests/support/game.h"

static json_t *parse(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    json_t *parsed = json_loads(json, 0, nullptr);
    ck_assert_msg(parsed, "%s", text);
    return parsed;
}

/* The faults, which are empty if it was applied. */
static char *try_ruling(World *morning, json_t *ruling)
{
    g_auto(Form) form = form_open(ruling);
    ruling_apply(morning, &form.root);
    return node_faults_text(form.root.faults);
}

static void rule(World *morning, const char *text)
{
    g_autoptr(json_t) ruling = parse(text);
    g_autofree char *faults = try_ruling(morning, ruling);
    ck_assert_str_eq(faults, "");
}

static World *run_day(const Game *game, const World *morning, const char *blue_orders)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(Table) table = table_new(morning);
    g_autofree char *sheet = game_sheet(game, 0, blue_orders);
    ck_assert_int_eq(table_add_sheet(table, 0, sheet, nullptr)->errors->len, 0);
    Dice dice = game_dice(1, game->world->day);
    World *evening = resolve_day(morning, table->orders, &dice, game->paths, &error);
    assert_no_error(error);
    return evening;
}

/* Takes the evening, and returns the GM's report of it. */
static json_t *adopt(Game *game, World *evening)
{
    world_free(game->world);
    game->world = evening;
    g_ptr_array_unref(game->views);
    game->views = resolve_views(evening, game->paths);
    return game_report(game, "gm");
}

static const char *const changes[][4] = {
    {"{'unit': 'I', 'set': {'square': 'Benavente'}}", "I", "square", "\"H2\""},
    {"{'unit': 'first corps', 'set': {'infantry': 2, 'lost': 1}}", "I", "men", "8600"},
    {"{'unit': 'I', 'set': {'guns': 0, 'name': 'Guard'}}", "I", "name", "\"Guard\""},
    {"{'unit': 'I', 'set': {'square': 'M2', 'supply': 2}}", "I", "supply", "1"},
    {"{'unit': 'I', 'set': {'seat': 'red-1', 'square': 'M2'}}", "I", "side", "\"red\""},
    {"{'add': {'id': 'V', 'kind': 'corps', 'seat': 'blue-1', 'square': 'M2'}}", "V", "supply", "3"},
    {"{'settings': {'step_men': 100}}", "I", "men", "5000"},
    {"{'settings': {'corps_supply': 2}}", "I", "supply", "2"},
};

START_TEST(a_ruling_changes_the_morning_and_the_accounts_follow_on)
{
    g_autoptr(Game) game = game_named("long-road");
    gint64 closing = army_supplies(game->world->armies->pdata[0]);
    g_autoptr(World) morning = ruling_open_morning(game->world);
    rule(morning, changes[_i][0]);
    g_autoptr(json_t) report = adopt(game, run_day(game, morning, ""));
    g_autofree char *value = json_dumps(
        json_object_get(find_item(report, "units", "id", changes[_i][1]), changes[_i][2]),
        JSON_ENCODE_ANY);
    ck_assert_str_eq(value, changes[_i][3]);
    ck_assert_int_eq(((Army *)game->world->armies->pdata[0])->ledger.opening, closing);
}
END_TEST

static const char *const impossible[][2] = {
    {"{'unit': 'IX', 'set': {'supply': 1}}", "no unit \"IX\""},
    {"{'unit': 'I', 'set': {}}", "changes nothing"},
    {"{'unit': 'I', 'set': {'suply': 1}}", "Did you mean \"supply\""},
    {"{'unit': 'I', 'set': {'kind': 'convoy'}}", "unknown field"},
    {"{'unit': 'I', 'set': {'supply': -3}}", "from 0 to"},
    {"{'unit': 'I', 'set': {'supply': 4294967295}}", "from 0 to"},
    {"{'unit': 'I', 'set': {'supply': 5}}", "at most 4"},
    {"{'unit': 'I', 'set': {'square': 'ZZ99'}}", "set.square"},
    {"{'unit': 'I', 'set': {'infantry': 0}}", "at least one"},
    {"{'unit': 'I', 'set': {'seat': 'green-1'}}", "no seat"},
    {"{'unit': 'II', 'set': {'square': 'Astorga'}}", "cannot share"},
    {"{'add': {'id': 'i', 'kind': 'corps', 'seat': 'blue-1', 'square': 'M2'}}", "used twice"},
    {"{'add': {'id': 'V', 'kind': 'corps', 'seat': 'red-1', 'square': 'A2'}}", "cannot share"},
    {"{'town': 'Astorga', 'set': {'side': 'red'}}", "Move or remove it first"},
    {"{'town': 'Benavente', 'set': {'stock': 3}}", "neutral"},
    {"{'side': 'blue', 'set': {'reserve': 3}}", "no reserve"},
    {"{'settings': {'day_points': 2}}", "day_points is only 2"},
    {"{'settings': {'days': 0}}", "from 1 to"},
    {"{'end': true}", "name a side"},
    {"{'set': {'supply': 1}}", "one of the fields"},
};

START_TEST(a_ruling_that_would_make_an_impossible_world_is_refused)
{
    g_autoptr(Game) game = game_named("long-road");
    g_autoptr(World) morning = ruling_open_morning(game->world);
    g_autoptr(json_t) ruling = parse(impossible[_i][0]);
    g_autofree char *faults = try_ruling(morning, ruling);
    assert_contains(faults, impossible[_i][1]);
}
END_TEST

START_TEST(a_battalions_platoons_go_with_it)
{
    g_autoptr(Game) game = game_named("bridgehead");
    World *morning = ruling_open_morning(game->world);
    rule(morning, "{'unit': '1T', 'set': {'square': 'A1', 'seat': 'red-flank'}}");
    g_autoptr(json_t) report = adopt(game, morning);
    const json_t *platoon = find_item(report, "units", "battalion", "1T");
    ck_assert_str_eq(field_text(platoon, "square"), "A1");
    ck_assert_str_eq(field_text(platoon, "seat"), "red-flank");
}
END_TEST

START_TEST(a_changed_setting_outlasts_storage)
{
    g_autoptr(Game) game = game_named("long-road");
    g_autoptr(World) morning = ruling_open_morning(game->world);
    rule(morning, "{'settings': {'days': 2, 'foot_costs': [1, 3, 6]}}");
    json_decref(adopt(game, run_day(game, morning, "")));
    game_order(game, 0, "I: MOVE P2");
    Dice dice = game_dice(1, 2);
    game_play(game, &dice);
    g_autoptr(json_t) report = game_report(game, "blue-1");
    ck_assert_str_eq(field_text(find_item(report, "units", "id", "I"), "square"), "G2");
    ck_assert(game->world->outcome.over);
}
END_TEST

START_TEST(a_town_goes_with_its_depot_and_a_concession_ends_it_all)
{
    g_autoptr(Game) game = game_named("long-road");
    g_autoptr(World) morning = ruling_open_morning(game->world);
    rule(morning, "{'town': 'Benavente', 'set': {'side': 'blue'}}");
    rule(morning, "{'town': 'Benavente', 'set': {'stock': 7}}");
    rule(morning, "{'town': 'Benavente', 'set': {'side': 'red'}}");
    rule(morning, "{'concede': 'blue'}");
    g_autoptr(json_t) report = adopt(game, run_day(game, morning, "I: MOVE P2"));
    const json_t *depot = find_item(report, "depots", "town", "Benavente");
    ck_assert_str_eq(field_text(depot, "side"), "red");
    ck_assert_int_eq(field_number(depot, "stock"), 7);
    ck_assert_str_eq(field_text(json_object_get(report, "outcome"), "winner"), "red");
    ck_assert_str_eq(field_text(find_item(report, "units", "id", "I"), "square"), "A2");
}
END_TEST

START_TEST(a_verdict_stands_for_the_dice_of_its_own_battle_alone)
{
    g_autoptr(Game) game = game_named("long-road");
    g_autoptr(World) morning = ruling_open_morning(game->world);
    rule(morning, "{'remove': 'II'}");
    rule(morning, "{'add': {'id': 'V', 'kind': 'corps', 'seat': 'red-1', 'square': 'D2'}}");
    g_autoptr(World) draft = run_day(game, morning, "I: ATTACK D2");
    const Engagement *battle = draft->engagements->pdata[0];
    const Combatant *attacker = battle->combatants->pdata[0];
    ck_assert(!battle->decided && attacker->attacks && attacker->from == square_parse("A2"));

    g_autoptr(json_t) greedy =
        parse("{'battle': 'D2', 'winner': 'red', 'losses': {'I': {'infantry': 41}}}");
    g_auto(Form) refused = form_open(greedy);
    tabletop_complete_verdict(draft, &refused.root);
    assert_contains(refused.root.faults->pdata[0], "from 0 to 40");

    g_autoptr(json_t) verdict =
        parse("{'battle': 'D2', 'winner': 'red', 'losses': {'I': {'infantry': 7, 'guns': 4}}}");
    g_auto(Form) form = form_open(verdict);
    tabletop_complete_verdict(draft, &form.root);
    ruling_apply(morning, &form.root);
    ck_assert_int_eq(form.root.faults->len, 0);
    World *fought = run_day(game, morning, "I: ATTACK D2");

    rule(morning, "{'add': {'id': 'Y', 'kind': 'corps', 'seat': 'red-1', 'square': 'D1'}}");
    g_autoptr(World) other = run_day(game, morning, "I: ATTACK D2");
    ck_assert(!((Engagement *)other->engagements->pdata[0])->decided);
    rule(morning, "{'battle': 'D2', 'dice': true, 'units': ['I', 'V', 'Y']}");
    rule(morning, "{'remove': 'Y'}");
    g_autoptr(World) again = run_day(game, morning, "I: ATTACK D2");
    ck_assert(!((Engagement *)again->engagements->pdata[0])->decided);

    g_autoptr(json_t) report = adopt(game, fought);
    const json_t *beaten = find_item(report, "units", "id", "I");
    ck_assert_int_eq(field_number(beaten, "men"), 17'000 - 7 * 400);
    ck_assert_int_eq(field_number(beaten, "guns"), 26);
    ck_assert_str_eq(field_text(find_item(report, "events", "kind", "battle"), "side"), "red");
    ck_assert_ptr_null(find_item(report, "events", "kind", "battle_dice"));
}
END_TEST

static int pick(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count);
}

static const Unit *random_unit(GRand *random, const World *world)
{
    const Army *army = world->armies->pdata[pick(random, (int)world->armies->len)];
    return army->units->len ? army->units->pdata[pick(random, (int)army->units->len)] : nullptr;
}

static json_t *random_square(GRand *random, const Map *map)
{
    return json_string(
        square_name(square_at(pick(random, map->width), pick(random, map->height))).text);
}

static json_t *random_settings(GRand *random, const RuleSystem *rules)
{
    const Setting *setting = &rules->settings[pick(random, rules->setting_count)];
    int value =
        g_rand_int_range(random, setting->min, MIN(setting->max, setting->defaults[0] * 2 + 2) + 1);
    return json_pack("{s{so}}", "settings", setting->name,
                     setting->type == FIELD_SWITCH ? json_boolean(value) : json_integer(value));
}

static json_t *random_ruling(GRand *random, const World *world, int number)
{
    const Scenario *scenario = world->scenario;
    const RuleSystem *rules = scenario->rules;
    const Map *map = &scenario->map;
    const Unit *unit = random_unit(random, world);
    const char *id = unit ? unit->id : "";
    const char *seat = scenario->seats[pick(random, scenario->seat_count)].id;
    const char *town = map->town_count ? map->towns[pick(random, map->town_count)].name : "";
    const char **fields = scenario_unit_fields(world->arena, rules);
    switch (pick(random, 8)) {
    case 0:
        return json_pack("{ss s{so}}", "unit", id, "set", "square", random_square(random, map));
    case 1:
        return json_pack("{ss s{ss}}", "unit", id, "set", "seat", seat);
    case 2:
        return json_pack("{ss s{si}}", "unit", id, "set",
                         fields[pick(random, (int)g_strv_length((char **)fields))],
                         pick(random, 5));
    case 3:
        return json_pack("{s{so ss ss so}}", "add", "id", json_sprintf("new-%d", number), "kind",
                         rules->kinds[pick(random, rules->kind_count)].name, "seat", seat, "square",
                         random_square(random, map));
    case 4:
        return json_pack("{ss}", "remove", id);
    case 5:
        return json_pack("{ss s{ss}}", "town", town, "set", "side",
                         scenario->sides[pick(random, scenario->side_count)].id);
    case 6:
        return json_pack("{ss s{si}}", "town", town, "set", "stock", pick(random, 9));
    default:
        return random_settings(random, rules);
    }
}

/* Up to ten rulings, less those that are refused. */
static World *random_morning(GRand *random, const World *evening, int *taken)
{
    g_autoptr(json_t) kept = json_pack("{s[]}", "rulings");
    World *morning = ruling_open_morning(evening);
    for (int i = 0; i < 10; i++) {
        g_autoptr(json_t) ruling = random_ruling(random, morning, *taken);
        g_autofree char *faults = try_ruling(morning, ruling);
        if (!*faults) {
            json_array_append(json_object_get(kept, "rulings"), ruling);
            ++*taken;
            continue;
        }
        world_free(morning);
        morning = ruling_open_morning(evening);
        EACH_ITEM (earlier, kept, "rulings")
            g_free(try_ruling(morning, earlier));
    }
    return morning;
}

/* resolve_day fails unless supplies balance, and the snapshot's reader checks every range. */
START_TEST(whatever_is_ruled_the_days_resolve_and_are_stored)
{
    g_auto(GStrv) files = embedded_list("rules/scenarios");
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    for (char **file = files; *file; file++) {
        *strrchr(*file, '.') = '\0';
        g_autoptr(Game) game = game_named(*file);
        int taken = 0;
        while (!game->world->outcome.over && game->world->day < 8) {
            g_autoptr(GError) error = nullptr;
            g_autoptr(World) morning = random_morning(random, game->world, &taken);
            g_autoptr(Table) table = table_new(morning);
            Dice dice = game_dice(_i, morning->day);
            for (SeatId seat = 0; seat < game->scenario->seat_count; seat++) {
                g_autofree char *sheet =
                    table_caretaker_sheet(table, seat, "test", &dice, game->paths);
                table_add_sheet(table, seat, sheet, nullptr);
            }
            g_autoptr(World) evening =
                resolve_day(morning, table->orders, &dice, game->paths, &error);
            assert_no_error(error);
            g_autoptr(GBytes) stored = snapshot_write_world(evening);
            World *read = snapshot_read_world(game->scenario, stored);
            ck_assert_ptr_nonnull(read);
            json_decref(adopt(game, read));
        }
        ck_assert_int_gt(taken, 0);
    }
}
END_TEST

START_TEST(a_sheet_carries_letters_an_absence_and_ready)
{
    g_autoptr(Arena) arena = arena_new();
    const Sheet *sheet = sheet_read(arena,
                                    "CAMPAIGN c\nSEAT blue-1\nDAY 1\nREVISION 1\nLetter to "
                                    "Red-1:\nDay 3\nI: HOLD # or else\nEND\n"
                                    "end letter\nII: HOLD\naway 5 – 9\nReady.\nEND\n",
                                    nullptr);
    const SheetLetter *letter = sheet->letters->pdata[0];
    ck_assert_str_eq(letter->to, "Red-1");
    ck_assert_str_eq(letter->text, "Day 3\nI: HOLD # or else\nEND");
    ck_assert(sheet->ready && sheet->away_from == 5 && sheet->away_until == 9 && sheet->day == 1);
    ck_assert_int_eq(sheet->lines->len, 1);
}
END_TEST

static const char *const bad_extras[][2] = {
    {"LETTER TO red-1\nI: HOLD", "and then END LETTER"},
    {"I: HOLD\nLETTER red-1: come at once", "and then END LETTER"},
    {"LETTER TO green-1\nHello\nEND LETTER", "no seat \"green-1\""},
    {"LETTER TO red-1\n\nEND LETTER", "empty"},
    {"I: HOLD\nAWAY 9-5", "AWAY 5-9"},
};

START_TEST(a_faulty_letter_or_absence_is_one_line_error)
{
    g_autoptr(Game) game = game_named("long-road");
    g_autoptr(json_t) answer = game_check(game, 0, bad_extras[_i][0]);
    const json_t *errors = json_object_get(answer, "errors");
    ck_assert_int_eq(json_array_size(errors), 1);
    assert_contains(field_text(json_array_get(errors, 0), "message"), bad_extras[_i][1]);
}
END_TEST

START_TEST(a_courier_rides_twelve_squares_a_day_by_road)
{
    g_autoptr(Game) game = game_named("plain");
    ck_assert_int_eq(courier_nights(game->paths, square_parse("A4"), square_parse("M4"), 12), 0);
    ck_assert_int_eq(courier_nights(game->paths, square_parse("A4"), square_parse("N4"), 12), 1);
    ck_assert_int_eq(courier_nights(game->paths, square_parse("A1"), square_parse("G1"), 12), 0);
    ck_assert_int_eq(courier_nights(game->paths, square_parse("A1"), square_parse("H1"), 12), 1);
}
END_TEST

Suite *suite_rulings(void)
{
    Suite *suite = suite_create("rulings");
    TCase *tests = suite_add_case(suite, "rulings");
    tcase_add_loop_test(tests, a_ruling_changes_the_morning_and_the_accounts_follow_on, 0,
                        G_N_ELEMENTS(changes));
    tcase_add_loop_test(tests, a_ruling_that_would_make_an_impossible_world_is_refused, 0,
                        G_N_ELEMENTS(impossible));
    tcase_add_test(tests, a_battalions_platoons_go_with_it);
    tcase_add_test(tests, a_changed_setting_outlasts_storage);
    tcase_add_test(tests, a_town_goes_with_its_depot_and_a_concession_ends_it_all);
    tcase_add_test(tests, a_verdict_stands_for_the_dice_of_its_own_battle_alone);
    tcase_add_loop_test(tests, whatever_is_ruled_the_days_resolve_and_are_stored, 0, 20);
    tcase_add_test(tests, a_sheet_carries_letters_an_absence_and_ready);
    tcase_add_loop_test(tests, a_faulty_letter_or_absence_is_one_line_error, 0,
                        G_N_ELEMENTS(bad_extras));
    tcase_add_test(tests, a_courier_rides_twelve_squares_a_day_by_road);
    return suite;
}
