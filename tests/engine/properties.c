/* What must hold in every campaign, tried on seeded random worlds and orders. */
#include "rules/core/snapshot.h"
#include "rules/core/standing.h"
#include "rules/core/table.h"
#include "tests/suites.h"
#include "tests/support/random_world.h"

enum { BATCHES = 4, WORLDS_A_BATCH = 20, CROWDED_WIDTH = 15 };

#define EACH_WORLD(seed)                                                                           \
    for (int seed = _i * WORLDS_A_BATCH; (seed) < (_i + 1) * WORLDS_A_BATCH; (seed)++)

static Game *crowded_game(GRand *random)
{
    g_autoptr(json_t) scenario =
        random_scenario(random, CROWDED_WIDTH, g_rand_int_range(random, 2, 4));
    return game_new(scenario);
}

static void play_at_random(Game *game, GRand *random, int seed)
{
    for (SeatId seat = 0; seat < game->scenario->seat_count; seat++) {
        g_autoptr(GPtrArray) lines = random_orders(random, game, seat);
        EACH (const char, line, lines)
            game_order(game, seat, line);
    }
    Dice dice = game_dice(seed, game->world->day + 1);
    game_play(game, &dice);
}

static json_int_t count_supplies(const json_t *report, const json_t *army)
{
    json_int_t total = field_number(army, "reserve");
    EACH_ITEM (unit, report, "units") {
        ck_assert_int_ge(field_number(unit, "supply"), 0);
        total +=
            field_is(unit, "side", field_text(army, "side")) ? field_number(unit, "supply") : 0;
    }
    EACH_ITEM (depot, report, "depots") {
        ck_assert_int_ge(field_number(depot, "stock"), 0);
        total +=
            field_is(depot, "side", field_text(army, "side")) ? field_number(depot, "stock") : 0;
    }
    return total;
}

static void check_positions(const json_t *report)
{
    EACH_ITEM (corps, report, "units") {
        if (!field_is(corps, "kind", "corps"))
            continue;
        ck_assert_int_le(field_number(corps, "supply"), 4);
        EACH_ITEM (other, report, "units")
            if (other != corps && field_square(other) == field_square(corps))
                ck_assert_msg(!field_is(other, "kind", "corps") &&
                                  field_is(other, "side", field_text(corps, "side")),
                              "%s and %s share a square", field_text(corps, "id"),
                              field_text(other, "id"));
    }
    EACH_ITEM (depot, report, "depots")
        ck_assert(field_is(find_item(report, "towns", "town", field_text(depot, "town")), "side",
                           field_text(depot, "side")));
}

START_TEST(supplies_balance_and_no_two_corps_share_a_square)
{
    int battles = 0;
    EACH_WORLD(seed)
    {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Game) game = crowded_game(random);
        while (!game->world->outcome.over) {
            g_autoptr(json_t) before = game_report(game, "gm");
            play_at_random(game, random, seed);
            g_autoptr(json_t) after = game_report(game, "gm");
            EACH_ITEM (army, after, "armies") {
                const json_t *account = json_object_get(army, "supplies");
                ck_assert_int_eq(count_supplies(before, find_item(before, "armies", "side",
                                                                  field_text(army, "side"))) +
                                     field_number(account, "gained") -
                                     field_number(account, "eaten") - field_number(account, "lost"),
                                 count_supplies(after, army));
            }
            check_positions(after);
            battles += find_item(after, "events", "kind", "battle") != NULL;
        }
    }
    ck_assert_int_gt(battles, WORLDS_A_BATCH);
}
END_TEST

static void shuffle(GPtrArray *items, GRand *random)
{
    for (guint i = items->len; i > 1; i--) {
        int other = g_rand_int_range(random, 0, (int)i);
        void *moved = items->pdata[other];
        items->pdata[other] = items->pdata[i - 1];
        items->pdata[i - 1] = moved;
    }
}

/* The stored bytes of the next evening. `sheets` holds each seat's text, or NULL. */
static GBytes *resolve_in_any_order(const Game *game, const GPtrArray *sheets, GRand *random,
                                    const Dice *dice)
{
    g_autoptr(Table) table = table_new(game->world);
    EACH (const char, sheet, sheets)
        if (sheet)
            table_add_sheet(table, (SeatId)sheet_index, sheet, NULL);
    shuffle(table->orders, random);
    g_autoptr(World) evening = resolve_day(game->world, table->orders, dice, game->paths, NULL);
    g_autoptr(View) truth = view_new(evening, AUDIENCE_GM);
    return snapshot_write_view(truth);
}

static GPtrArray *shuffled_sheets(const Game *game, const GPtrArray *lines_by_seat, GRand *random)
{
    GPtrArray *sheets = g_ptr_array_new_with_free_func(g_free);
    EACH (GPtrArray, lines, lines_by_seat) {
        g_autoptr(GString) text = g_string_new(NULL);
        shuffle(lines, random);
        EACH (const char, line, lines)
            g_string_append(text, line);
        g_ptr_array_add(sheets, game_sheet(game, (SeatId)lines_index, text->str));
    }
    return sheets;
}

/* One game goes through storage each day and the other does not, so this tests that as well. */
START_TEST(the_order_of_arrival_changes_nothing)
{
    EACH_WORLD(seed)
    {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Game) game = crowded_game(random);
        while (game->world->day < 6) {
            g_autoptr(GPtrArray) lines =
                g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
            for (SeatId seat = 0; seat < game->scenario->seat_count; seat++) {
                g_ptr_array_add(lines, random_orders(random, game, seat));
                EACH (const char, line, (GPtrArray *)lines->pdata[seat])
                    game_order(game, seat, line);
            }
            Dice dice = game_dice(seed, game->world->day + 1);
            g_autoptr(GPtrArray) sheets = shuffled_sheets(game, lines, random);
            g_autoptr(GBytes) shuffled = resolve_in_any_order(game, sheets, random, &dice);
            game_play(game, &dice);
            g_autoptr(View) truth = view_new(game->world, AUDIENCE_GM);
            g_autoptr(GBytes) straight = snapshot_write_view(truth);
            ck_assert_msg(g_bytes_equal(shuffled, straight), "seed %d, day %d", seed,
                          game->world->day);
        }
    }
}
END_TEST

START_TEST(sending_the_filled_in_sheet_is_the_same_as_silence)
{
    EACH_WORLD(seed)
    {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Game) game = crowded_game(random);
        while (game->world->day < 6) {
            play_at_random(game, random, seed);
            g_autoptr(GPtrArray) none = g_ptr_array_new();
            g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func(g_free);
            for (SeatId seat = 0; seat < game->scenario->seat_count; seat++)
                g_ptr_array_add(
                    sheets,
                    standing_sheet(
                        game->views->pdata[resolve_view_index(game->scenario->seats[seat].side)],
                        seat, "test"));
            Dice dice = game_dice(seed, 0);
            g_autoptr(GBytes) sent = resolve_in_any_order(game, sheets, random, &dice);
            g_autoptr(GBytes) silent = resolve_in_any_order(game, none, random, &dice);
            g_ptr_array_add(sheets, NULL);
            g_autofree char *all = g_strjoinv("", (char **)sheets->pdata);
            ck_assert_msg(g_bytes_equal(sent, silent), "seed %d:\n%s", seed, all);
        }
    }
}
END_TEST

START_TEST(with_no_enemy_the_forecast_comes_true)
{
    int starved = 0;
    EACH_WORLD(seed)
    {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(json_t) scenario = random_scenario(random, 30, 1);
        g_autoptr(Game) game = game_new(scenario);
        play_at_random(game, random, seed);
        g_autoptr(json_t) promised = game_report(game, "s0-0");
        /* The only dice are for right of way, which a forecast cannot know. */
        Dice dice = dice_average();
        for (int ahead = 0; ahead < FORECAST_DAYS; ahead++) {
            game_play(game, &dice);
            g_autoptr(json_t) report = game_report(game, "s0-0");
            EACH_ITEM (track, promised, "forecast") {
                const json_t *corps = find_item(report, "units", "id", field_text(track, "unit"));
                ck_assert_pstr_eq(
                    field_text(corps, "square"),
                    json_string_value(json_array_get(json_object_get(track, "squares"), ahead)));
                bool starving = corps && field_number(corps, "supply") == 0;
                json_int_t first = field_number(track, "trouble_on");
                if (first == 0 || game->world->day <= first)
                    ck_assert_int_eq(starving || !corps, game->world->day == first);
                starved += starving;
            }
        }
    }
    ck_assert_int_gt(starved, 0);
}
END_TEST

static void follow_advice(Game *game, const json_t *report)
{
    EACH_ITEM (warning, report, "warnings") {
        const json_t *corps = find_item(report, "units", "id", field_text(warning, "unit"));
        if (!field_text(warning, "halt_at"))
            continue;
        bool there = field_is(corps, "square", field_text(warning, "halt_at"));
        g_autofree char *march = g_strdup_printf("MOVE %s THEN ", field_text(warning, "halt_at"));
        g_autofree char *line =
            g_strdup_printf("%s: %sRESUPPLY", field_text(corps, "id"), there ? "" : march);
        game_order(game, game_seat(game, field_text(corps, "seat")), line);
    }
}

START_TEST(a_corps_that_is_promised_rescue_is_saved_by_the_advice)
{
    int saved = 0;
    EACH_WORLD(seed)
    {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(json_t) scenario = random_scenario(random, 30, 1);
        g_autoptr(Game) game = game_new(scenario);
        play_at_random(game, random, seed);
        g_autoptr(json_t) advised = game_report(game, "s0-0");
        follow_advice(game, advised);
        Dice dice = dice_average();
        for (int ahead = 0; ahead < FORECAST_DAYS; ahead++) {
            game_play(game, &dice);
            g_autoptr(json_t) report = game_report(game, "s0-0");
            EACH_ITEM (warning, advised, "warnings") {
                if (!strstr(field_text(warning, "text"), "would save it"))
                    continue;
                ck_assert_int_gt(
                    field_number(find_item(report, "units", "id", field_text(warning, "unit")),
                                 "supply"),
                    0);
                saved++;
            }
        }
    }
    ck_assert_int_gt(saved, 0);
}
END_TEST

Suite *suite_properties(void)
{
    Suite *suite = suite_create("properties");
    TCase *tests = suite_add_case(suite, "properties");
    tcase_add_loop_test(tests, supplies_balance_and_no_two_corps_share_a_square, 0, BATCHES);
    tcase_add_loop_test(tests, the_order_of_arrival_changes_nothing, 0, BATCHES);
    tcase_add_loop_test(tests, sending_the_filled_in_sheet_is_the_same_as_silence, 0, BATCHES);
    tcase_add_loop_test(tests, with_no_enemy_the_forecast_comes_true, 0, BATCHES);
    tcase_add_loop_test(tests, a_corps_that_is_promised_rescue_is_saved_by_the_advice, 0, BATCHES);
    return suite;
}
