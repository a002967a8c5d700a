/* Non-interference: worlds that differ only in what a seat cannot see give it the same bytes. */
#include "rules/core/table.h"
#include "server/render/despatch.h"
#include "server/render/page_desk.h"
#include "server/render/page_report.h"
#include "server/render/report.h"
#include "tests/suites.h"
#include "tests/support/random_world.h"

enum { BATCHES = 4, WORLDS_A_BATCH = 25, READER = 0 };

/* Everything that the first seat, and any spectator, can be shown. */
static char *all_outputs(const Game *game, const char *lines)
{
    g_autoptr(json_t) report = game_report(game, "s0-0");
    report_add_reach(report, game->views->pdata[resolve_view_index(0)]);
    g_autoptr(json_t) common = game_report(game, "public");
    g_autoptr(json_t) check = game_check(game, READER, lines);
    g_autofree char *text = despatch_report(report, game->scenario);
    g_autoptr(Table) table = table_new(game->world);
    Dice whim = game_dice(0, 0);
    g_autofree char *advice = table_caretaker_sheet(table, READER, "test", &whim, game->paths);
    g_autoptr(json_t) page = page_report(report, game->scenario);
    g_autofree char *desk = page_desk_data(report, game->scenario);
    g_autoptr(json_t) all = json_pack("[OOOssOs]", report, common, check, text, advice, page, desk);
    return json_dumps(all, JSON_INDENT(1));
}

static char *probing_lines(GRand *random, const Game *game)
{
    g_autoptr(GPtrArray) lines = random_orders(random, game, READER);
    /* Every unit is named, the enemy's too. */
    for (int i = 0; i < 40; i++)
        g_ptr_array_add(lines, g_strdup_printf("u%d: HOLD\ns1/%d: HOLD\n", i, i));
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("", (char **)lines->pdata);
}

static void assert_same_outputs(const Game *one, const Game *other, GRand *random, int seed)
{
    g_autofree char *lines = probing_lines(random, one);
    g_autofree char *first = all_outputs(one, lines);
    g_autofree char *second = all_outputs(other, lines);
    size_t at = 0;
    while (first[at] && first[at] == second[at])
        at++;
    size_t from = at > 200 ? at - 200 : 0;
    ck_assert_msg(first[at] == second[at], "seed %d, day %d:\n%.400s\n--- and ---\n%.400s", seed,
                  one->world->day, first + from, second + from);
}

static bool is_enemys(const json_t *unit)
{
    return g_str_has_prefix(field_text(unit, "seat"), "s1");
}

/* Worked out from the rule book, not from the engine: 2 squares at most, and a band only by a
 * patrol. */
static bool may_be_seen(const json_t *truth, const json_t *unit)
{
    bool band = field_is(unit, "kind", "guerrilla");
    EACH_ITEM (watcher, truth, "units")
        if (!is_enemys(watcher) && (!band || field_is(watcher, "kind", "cavalry")) &&
            square_kings(field_square(watcher), field_square(unit)) <= (band ? 1 : 2))
            return true;
    return false;
}

static void restock_enemy(json_t *scenario, int from_column)
{
    EACH_ITEM (town, json_object_get(scenario, "map"), "towns")
        if (field_is(town, "side", "s1") && square_x(field_square(town)) >= from_column)
            json_object_set_new(json_object_get(town, "depot"), "stock", json_integer(77));
    json_object_set_new(find_item(scenario, "sides", "id", "s1"), "briefing",
                        json_string("secret"));
}

START_TEST(the_opening_shows_nothing_of_what_is_hidden)
{
    int removed = 0;
    for (int seed = _i * WORLDS_A_BATCH; seed < (_i + 1) * WORLDS_A_BATCH; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(json_t) scenario = random_scenario(random, 15, 2);
        g_autoptr(Game) game = game_new(scenario);
        g_autoptr(json_t) truth = game_report(game, "gm");

        /* Unseen enemies go; the rest change their names, strength and places in the list. */
        json_t *units = json_array();
        EACH_ITEM (unit, scenario, "units") {
            if (!is_enemys(unit)) {
                json_array_append(units, unit);
            } else if (!may_be_seen(truth, unit)) {
                removed++;
            } else {
                json_object_set_new(unit, "id", json_sprintf("other%zu", unit_index));
                json_object_set_new(unit, "lost", json_integer(!field_is(unit, "kind", "convoy")));
                json_array_insert(units, 0, unit);
            }
        }
        json_object_set_new(scenario, "units", units);
        restock_enemy(scenario, 0);
        g_autoptr(Game) twin = game_new(scenario);
        assert_same_outputs(game, twin, random, seed);
    }
    ck_assert_int_gt(removed, WORLDS_A_BATCH);
}
END_TEST

/* The twin's enemy has another army far to the east, which detaches troops and runs convoys. */
static Game *twin_with_distant_army(const json_t *scenario, json_t **plain)
{
    *plain = json_deep_copy(scenario);
    json_t *map = json_object_get(*plain, "map");
    EACH_ITEM (row, map, "terrain") {
        g_autofree char *wider =
            g_strconcat(json_string_value(row), "~~~~~~~~~~~~..........", NULL);
        json_string_set(row, wider);
    }
    json_array_append_new(json_object_get(map, "roads"), json_pack("[ss]", "AB5", "AK5"));
    for (int i = 0; i < 2; i++)
        json_array_append_new(json_object_get(map, "towns"),
                              json_pack("{ss ss ss s{si}}", "name", i ? "Yon" : "Far", "square",
                                        i ? "AK5" : "AB5", "side", "s1", "depot", "stock", 2));
    json_array_append_new(json_object_get(*plain, "seats"),
                          json_pack("{ss ss}", "id", "s1-far", "side", "s1"));
    json_object_set_new(find_item(*plain, "sides", "id", "s1"), "supply", json_string("detached"));

    g_autoptr(json_t) twin = json_deep_copy(*plain);
    json_array_insert_new(json_object_get(twin, "units"), 0,
                          json_pack("{ss ss ss ss}", "id", "far", "kind", "corps", "seat", "s1-far",
                                    "square", "AB5"));
    EACH_ITEM (unit, twin, "units")
        if (is_enemys(unit))
            json_object_set_new(unit, "name", json_string("Another name"));
    return game_new(twin);
}

static void order_both(Game *game, Game *twin, GRand *random, SeatId seat)
{
    g_autoptr(GPtrArray) lines = random_orders(random, game, seat);
    /* A patrol left to its staff picks its beat by its place in the list, and is seen to. */
    g_autoptr(json_t) truth = game_report(game, "gm");
    EACH_ITEM (unit, truth, "units")
        if (is_enemys(unit) && field_is(unit, "kind", "cavalry"))
            g_ptr_array_insert(lines, 0, g_strdup_printf("%s: HOLD", field_text(unit, "id")));
    EACH (const char, line,
          lines) { /* The ids of the enemy's raised units are among what differs. */
        if (g_str_has_prefix(line, "s1/") ||
            (game->scenario->seats[seat].side && strstr(line, "PATROL")))
            continue;
        game_order(game, seat, line);
        game_order(twin, seat, line);
    }
}

START_TEST(days_of_fighting_show_nothing_of_a_distant_army)
{
    static const char *const far_orders[] = {"far: RESUPPLY", "far: PATROL Yon, Far",
                                             "Far depot: SEND 1 TO Yon DAILY", "far: MOVE AE9"};
    int met = 0;
    for (int seed = _i * WORLDS_A_BATCH; seed < (_i + 1) * WORLDS_A_BATCH; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(json_t) scenario = random_scenario(random, 15, 2);
        g_autoptr(json_t) plain = NULL;
        g_autoptr(Game) twin = twin_with_distant_army(scenario, &plain);
        g_autoptr(Game) game = game_new(plain);
        for (int day = 1; day <= (int)G_N_ELEMENTS(far_orders) + 1; day++) {
            for (SeatId seat = 0; seat < 4; seat++)
                order_both(game, twin, random, seat);
            if (day <= (int)G_N_ELEMENTS(far_orders))
                game_order(twin, game_seat(twin, "s1-far"), far_orders[day - 1]);
            Dice dice = game_dice(seed, day);
            game_play(game, &dice);
            game_play(twin, &dice);
            assert_same_outputs(game, twin, random, seed);
            g_autoptr(json_t) report = game_report(game, "s0-0");
            met += find_item(report, "events", "kind", "battle_dice") != NULL;
        }
        g_autoptr(json_t) truth = game_report(twin, "gm");
        ck_assert_ptr_nonnull(find_item(truth, "units", "bound", "Yon"));
    }
    ck_assert_int_gt(met, 5);
}
END_TEST

Suite *suite_fog(void)
{
    Suite *suite = suite_create("fog");
    TCase *tests = suite_add_case(suite, "fog");
    tcase_add_loop_test(tests, the_opening_shows_nothing_of_what_is_hidden, 0, BATCHES);
    tcase_add_loop_test(tests, days_of_fighting_show_nothing_of_a_distant_army, 0, BATCHES);
    return suite;
}
