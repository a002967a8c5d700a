/* The text report. */
#include "server/render/despatch.h"

#include "rules/core/standing.h"
#include "rules/core/words.h"
#include "tests/suites.h"
#include "tests/support/random_world.h"

static char *text_for(const Game *game, const char *reader)
{
    g_autoptr(json_t) report = game_report(game, reader);
    return despatch_report(report, game->scenario);
}

static void assert_fits(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_utf8_strlen(*line, -1) > TEXT_COLUMNS || g_str_has_suffix(*line, " ") ||
            strchr(*line, '{'))
            ck_abort_msg("\"%s\"", *line);
}

START_TEST(its_parts_come_in_the_order_that_a_player_needs)
{
    static const char *const parts[] = {
        "NEEDS YOUR ATTENTION",
        "First Corps will start losing men on day 4, at M2.",
        "WHAT BECAME OF THE ORDERS",
        "I: MOVE Sahagún\n    First Corps went from Astorga (A2) to D2.",
        "THE ENEMY",
        "ORDER OF BATTLE",
        "17,000",
        "DEPOTS",
        "A2 Astorga",
        "TOMORROW'S SHEET",
        "CAMPAIGN test\nSEAT blue-1\nDAY 2\nREVISION 1\n\nI: MOVE Sahagún ",
        "II: AUTO",
        "END\n",
    };
    g_autoptr(Game) game = game_named("long-road");
    game_order(game, 0, "I: MOVE P2");
    Dice dice = game_dice(0, 1);
    game_play(game, &dice);
    g_autofree char *text = text_for(game, "blue-1");
    const char *rest = text;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        assert_contains(rest, parts[i]);
        rest = strstr(rest, parts[i]);
    }
}
END_TEST

static int roll_low(const Dice *, const char *, int)
{
    return 1;
}

START_TEST(followers_are_told_of_under_their_leader_and_misses_as_a_list)
{
    g_autoptr(json_t) scenario = game_scenario("bridgehead");
    EACH_ITEM (unit, scenario, "units")
        if (g_str_has_prefix(field_text(unit, "id"), "1T"))
            json_object_set_new(unit, "square", json_string("I5"));
    g_autoptr(Game) game = game_new(scenario);
    game_play(game, &(Dice){.roll = roll_low});
    g_autofree char *text = text_for(game, "red-main");
    const char *flat = words_tidy(game->world->arena, text);
    assert_contains(flat, "1T tanks 1 missed an enemy rifle platoon");
    assert_contains(flat, "needing 6. More shots missed there: 1, 1, 1, 1. ");
    ck_assert(strstr(text, "1T ammunition") < strstr(text, "2M.1"));
}
END_TEST

START_TEST(a_briefing_is_shown_only_to_its_side)
{
    g_autoptr(Game) game = game_named("jaen");
    g_autofree char *french = text_for(game, "french-1");
    g_autofree char *spanish = text_for(game, "spanish-1");
    g_autofree char *common = text_for(game, "public");
    assert_contains(french, "The reserve at Hellín");
    assert_lacks(spanish, "The reserve at Hellín");
    assert_lacks(common, "BRIEFING");
    assert_fits(french);
}
END_TEST

START_TEST(every_line_fits_in_72_columns)
{
    for (int seed = 3 * _i; seed < 3 * (_i + 1); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(json_t) scenario =
            random_scenario_for(random_batch_rules(_i), random, seed % 2 ? 15 : 40, 2);
        g_autofree char *long_name = g_strnfill(110, 'N');
        json_object_set_new(json_array_get(json_object_get(scenario, "units"), 0), "name",
                            json_string(long_name));
        g_autoptr(Game) game = game_new(scenario);
        while (!game->world->outcome.over) {
            for (SeatId seat = 0; seat < game->scenario->seat_count; seat++) {
                g_autoptr(GPtrArray) lines = random_orders(random, game, seat);
                EACH (const char, line, lines)
                    game_order(game, seat, line);
            }
            Dice dice = game_dice(seed, game->world->day);
            game_play(game, &dice);
            g_autofree char *text =
                text_for(game, (const char *[]){"s0-0", "s1-1", "gm"}[game->world->day % 3]);
            assert_fits(text);
        }
    }
}
END_TEST

/* A name in braces that its kind does not declare would stop the program, however rare the event.
 */
START_TEST(every_event_can_be_put_into_words)
{
    const RuleSystem *rules = rule_systems[_i];
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    g_autoptr(json_t) scenario = random_scenario_for(rules, random, 15, 2);
    g_autoptr(Game) game = game_new(scenario);
    for (int kind = 0; kind < rules->event_count; kind++) {
        Event event = {kind, .who = party_of_side(0), .whom = party_of_side(1)};
        const char *wordings[] = {rules->events[kind].text, rules->events[kind].foretold};
        ck_assert(wordings[0] || wordings[1]);
        ck_assert(rules->events[kind].witnesses != WITNESS_ALL || rules->events[kind].headline);
        for (int i = 0; i < 2; i++) {
            g_autoptr(GString) text = g_string_new(nullptr);
            event_append(text, game->scenario, &event, wordings[i] ? wordings[i] : ".");
            ck_assert_msg(g_str_has_suffix(text->str, ".") && !strchr(text->str, '}'), "%s",
                          text->str);
        }
    }
}
END_TEST

Suite *suite_despatch(void)
{
    Suite *suite = suite_create("despatch");
    TCase *tests = suite_add_case(suite, "despatch");
    tcase_add_test(tests, its_parts_come_in_the_order_that_a_player_needs);
    tcase_add_test(tests, followers_are_told_of_under_their_leader_and_misses_as_a_list);
    tcase_add_test(tests, a_briefing_is_shown_only_to_its_side);
    tcase_add_loop_test(tests, every_line_fits_in_72_columns, 0, random_batches());
    tcase_add_loop_test(tests, every_event_can_be_put_into_words, 0,
                        (int)g_strv_length((char **)rule_systems));
    return suite;
}
