/* The caretaker, over many whole campaigns. */
#include "server/render/tally.h"
#include "tests/suites.h"
#include "tests/support/random_refit.h"
#include "tests/support/random_world.h"

static json_t *play_many(const Game *game, int runs, SideId silent)
{
    Tally *tally = tally_new(game->world->arena, game->scenario);
    Simulation simulation = {
        .opening = game->world, .silent = silent, .paths = game->paths, .tally = tally};
    for (int run = 0; run < runs; run++) {
        Dice dice = game_dice(run, 0);
        g_autoptr(GError) error = nullptr;
        simulate_campaign(&simulation, &dice.seed, &error);
        assert_no_error(error);
    }
    json_t *sums = tally_json(tally, game->scenario);
    ck_assert_int_eq(field_number(sums, "runs"), runs);
    ck_assert_int_eq(field_number(sums, "rejected_lines"), 0);
    return sums;
}

static void assert_balanced(const json_t *sums)
{
    const char *side = nullptr;
    json_t *wins = nullptr;
    json_object_foreach (json_object_get(sums, "wins"), side, wins) {
        json_int_t percent = 100 * json_integer_value(wins) / field_number(sums, "runs");
        ck_assert_msg(percent >= 30 && percent < 70, "%s wins %d%%", side, (int)percent);
    }
}

START_TEST(jaen_is_balanced_and_guerrillas_matter)
{
    g_autoptr(Game) game = game_named("jaen");
    g_autoptr(json_t) sums = play_many(game, 1000, NONE);
    assert_balanced(sums);
    ck_assert_int_ge(field_number(json_object_get(sums, "events"), "ambush"), 4000);
    ck_assert_int_ge(
        field_number(json_object_get(json_object_get(sums, "results"), "ambush"), "captured"),
        1000);
}
END_TEST

START_TEST(the_other_scenarios_are_balanced)
{
    g_autoptr(Game) game = game_named(_i ? "reserve-armies" : "two-armies");
    g_autoptr(json_t) sums = play_many(game, 200, NONE);
    assert_balanced(sums);
    ck_assert_int_ge(field_number(json_object_get(sums, "events"), "depot_founded"), 200);
}
END_TEST

static const char *const games[][6] = {
    {"border-war", "unsupplied", "disorganised", "helicopter_attack", "artillery_attack"},
    {"bridgehead", "ammo_spent", "fuel_spent", "truck_returned", "air_drop", "stores_captured"},
    {"shobdon", "loaded", "truck_captured", "asset_dropped", "evacuated"},
};

START_TEST(each_game_is_open_and_shows_all_its_rules)
{
    g_autoptr(Game) game = game_named(games[_i][0]);
    g_autoptr(json_t) sums = play_many(game, 200, NONE);
    assert_balanced(sums);
    for (size_t i = 1; i < G_N_ELEMENTS(games[_i]) && games[_i][i]; i++)
        ck_assert_msg(field_number(json_object_get(sums, "events"), games[_i][i]) >= 20,
                      "%s is rare", games[_i][i]);
}
END_TEST

START_TEST(it_beats_a_side_that_sends_no_orders)
{
    g_autoptr(Game) game = game_named("two-armies");
    g_autoptr(json_t) sums = play_many(game, 100, _i);
    ck_assert_int_gt(field_number(json_object_get(sums, "wins"), game->scenario->sides[!_i].id),
                     90);
}
END_TEST

START_TEST(it_beats_a_silent_side_in_each_game)
{
    g_autoptr(Game) game = game_named(games[_i / 2][0]);
    g_autoptr(json_t) sums = play_many(game, 40, _i % 2);
    ck_assert_int_gt(
        field_number(json_object_get(sums, "wins"), game->scenario->sides[!(_i % 2)].id), 30);
}
END_TEST

START_TEST(it_writes_no_bad_line_in_any_world)
{
    for (int seed = 40 * _i; seed < 40 * (_i + 1); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(json_t) scenario =
            random_scenario_for(random_batch_rules(_i), random, 18, 2 + seed % 2);
        if (seed % 3 == 0)
            random_settings(scenario, random_batch_rules(_i), random);
        g_autoptr(Game) game = game_new(scenario);
        json_decref(play_many(game, 1, NONE));
    }
}
END_TEST

Suite *suite_caretaker(void)
{
    Suite *suite = suite_create("caretaker");
    TCase *tests = suite_add_case(suite, "caretaker");
    tcase_add_test(tests, jaen_is_balanced_and_guerrillas_matter);
    tcase_add_loop_test(tests, the_other_scenarios_are_balanced, 0, 2);
    tcase_add_loop_test(tests, it_beats_a_side_that_sends_no_orders, 0, 2);
    tcase_add_loop_test(tests, it_writes_no_bad_line_in_any_world, 0, random_batches());
    tcase_add_loop_test(tests, each_game_is_open_and_shows_all_its_rules, 0, G_N_ELEMENTS(games));
    tcase_add_loop_test(tests, it_beats_a_silent_side_in_each_game, 0, 2 * G_N_ELEMENTS(games));
    return suite;
}
