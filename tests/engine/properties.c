/* What must hold in every campaign of every rule system, tried on seeded random worlds and orders.
 */
#include "rules/core/snapshot.h"
#include "rules/core/standing.h"
#include "rules/core/table.h"
#include "tests/suites.h"
#include "tests/support/random_refit.h"
#include "tests/support/random_world.h"

enum { NAPOLEONIC_BATCHES = 4, WORLDS_A_BATCH = 20, CROWDED_WIDTH = 15 };

#define EACH_WORLD(seed)                                                                           \
    for (int seed = _i * WORLDS_A_BATCH; (seed) < (_i + 1) * WORLDS_A_BATCH; (seed)++)

static Game *crowded_game(int batch, GRand *random)
{
    g_autoptr(json_t) scenario = random_scenario_for(random_batch_rules(batch), random,
                                                     CROWDED_WIDTH, g_rand_int_range(random, 2, 4));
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

static void check_corps(const json_t *report)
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

static void check_enemies_are_apart(const json_t *report)
{
    EACH_ITEM (unit, report, "units")
        EACH_ITEM (other, report, "units")
            if (field_square(other) == field_square(unit) &&
                !field_is(other, "side", field_text(unit, "side")))
                ck_assert_msg(field_is(unit, "kind", "cache") || field_is(other, "kind", "cache"),
                              "%s and %s share a square", field_text(unit, "id"),
                              field_text(other, "id"));
}

static void check_trucks(const json_t *report)
{
    EACH_ITEM (unit, report, "units") {
        int loads = (field_number(unit, "ammo") > 0) + (field_number(unit, "fuel") > 0);
        if (field_is(unit, "kind", "truck") || field_is(unit, "kind", "wagon"))
            ck_assert_int_eq(loads, 1);
        else if (field_number(unit, "platoons") > 0 && !field_is(unit, "kind", "battalion"))
            ck_assert_ptr_nonnull(find_item(report, "units", "id", field_text(unit, "battalion")));
    }
}

/* An asset leaves the map only by air, whoever has it. */
static void check_cargo(const json_t *before, const json_t *after)
{
    static const char *const assets[] = {"jeroboams", "chests", "internees"};
    for (size_t i = 0; i < G_N_ELEMENTS(assets); i++) {
        json_int_t missing = 0;
        EACH_ITEM (unit, before, "units")
            missing += field_number(unit, assets[i]);
        EACH_ITEM (unit, after, "units")
            missing -= field_number(unit, assets[i]);
        EACH_ITEM (event, after, "events")
            if (field_is(event, "kind", "evacuated") && field_is(event, "asset", assets[i]))
                missing -= field_number(event, "count");
        ck_assert_int_eq(missing, 0);
    }
    EACH_ITEM (unit, after, "units") {
        ck_assert_int_ge(field_number(unit, "guards"), field_number(unit, "internees"));
        ck_assert_int_le(field_number(unit, "guards"), 2 * field_number(unit, "internees"));
        if (!field_is(unit, "kind", "cache"))
            ck_assert_int_le(field_number(unit, "cargo"),
                             field_is(unit, "kind", "section") ? 1 : 2);
    }
}

static void check_own_rules(const RuleSystem *rules, const json_t *before, const json_t *after)
{
    (g_str_equal(rules->name, "napoleonic") ? check_corps : check_enemies_are_apart)(after);
    if (g_str_equal(rules->name, "motorised"))
        check_trucks(after);
    if (g_str_equal(rules->name, "evacuation"))
        check_cargo(before, after);
}

START_TEST(stores_balance_and_nothing_stands_where_it_may_not)
{
    int battles = 0;
    EACH_WORLD(seed)
    {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Game) game = crowded_game(_i, random);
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
            check_own_rules(game->scenario->rules, before, after);
            battles += find_item(after, "events", "mark", "battle") != nullptr;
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

/* The stored bytes of the next evening. `sheets` holds each seat's text, or nullptr. */
static GBytes *resolve_in_any_order(const Game *game, const GPtrArray *sheets, GRand *random,
                                    const Dice *dice)
{
    g_autoptr(Table) table = table_new(game->world);
    EACH (const char, sheet, sheets)
        if (sheet)
            table_add_sheet(table, (SeatId)sheet_index, sheet, nullptr);
    shuffle(table->orders, random);
    g_autoptr(World) evening = resolve_day(game->world, table->orders, dice, game->paths, nullptr);
    return snapshot_write_world(evening);
}

static GPtrArray *shuffled_sheets(const Game *game, const GPtrArray *lines_by_seat, GRand *random)
{
    GPtrArray *sheets = g_ptr_array_new_with_free_func(g_free);
    EACH (GPtrArray, lines, lines_by_seat) {
        g_autoptr(GString) text = g_string_new(nullptr);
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
        g_autoptr(Game) game = crowded_game(_i, random);
        while (game->world->day < 6 && !game->world->outcome.over) {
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
            g_autoptr(GBytes) straight = snapshot_write_world(game->world);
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
        g_autoptr(Game) game = crowded_game(_i, random);
        for (play_at_random(game, random, seed); game->world->day < 6 && !game->world->outcome.over;
             play_at_random(game, random, seed)) {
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
            g_ptr_array_add(sheets, nullptr);
            g_autofree char *all = g_strjoinv("", (char **)sheets->pdata);
            ck_assert_msg(g_bytes_equal(sent, silent), "seed %d:\n%s", seed, all);
        }
    }
}
END_TEST

/* Returns whether the trouble that the track foretold came today. */
static bool check_track(const Game *game, const json_t *report, const json_t *track, int ahead)
{
    const RuleSystem *rules = game->scenario->rules;
    const json_t *unit = find_item(report, "units", "id", field_text(track, "unit"));
    ck_assert_pstr_eq(field_text(unit, "square"),
                      json_string_value(json_array_get(json_object_get(track, "squares"), ahead)));
    for (const Gauge *gauge = rules->gauges; gauge < rules->gauges + rules->gauge_count; gauge++)
        ck_assert_int_eq(
            field_number(unit, gauge->name),
            json_integer_value(json_array_get(json_object_get(track, gauge->name), ahead)));
    bool troubled = false;
    EACH (const Event, event, game->world->events)
        troubled |= rules->events[event->kind].trouble && field_is(track, "unit", event->who.id);
    json_int_t first = field_number(track, "trouble_on");
    if (first == 0 || game->world->day <= first)
        ck_assert_int_eq(troubled, game->world->day == first);
    return troubled;
}

START_TEST(with_no_enemy_the_forecast_comes_true)
{
    int troubles = 0;
    EACH_WORLD(seed)
    {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(json_t) scenario = random_scenario_for(random_batch_rules(_i), random, 30, 1);
        if (seed % 2)
            random_settings(scenario, random_batch_rules(_i), random);
        g_autoptr(Game) game = game_new(scenario);
        play_at_random(game, random, seed);
        g_autoptr(json_t) promised = game_report(game, "s0-0");
        /* There are dice even so, as for right of way, which a forecast cannot know. */
        Dice dice = dice_average();
        for (int ahead = 0; ahead < FORECAST_DAYS && !game->world->outcome.over; ahead++) {
            game_play(game, &dice);
            g_autoptr(json_t) report = game_report(game, "s0-0");
            EACH_ITEM (track, promised, "forecast")
                troubles += check_track(game, report, track, ahead);
        }
    }
    ck_assert_int_gt(troubles, 0);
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
    tcase_add_loop_test(tests, stores_balance_and_nothing_stands_where_it_may_not, 0,
                        random_batches());
    tcase_add_loop_test(tests, the_order_of_arrival_changes_nothing, 0, random_batches());
    tcase_add_loop_test(tests, sending_the_filled_in_sheet_is_the_same_as_silence, 0,
                        random_batches());
    tcase_add_loop_test(tests, with_no_enemy_the_forecast_comes_true, 0, random_batches());
    tcase_add_loop_test(tests, a_corps_that_is_promised_rescue_is_saved_by_the_advice, 0,
                        NAPOLEONIC_BATCHES);
    return suite;
}
