/* The small parts of the core, each against an answer that is worked out another way. */
#include "rules/core/day.h"
#include "rules/core/snapshot.h"
#include "tests/suites.h"
#include "tests/support/random_world.h"

START_TEST(squares_read_as_in_a_spreadsheet)
{
    ck_assert_int_eq(square_parse("A1"), square_at(0, 0));
    ck_assert_int_eq(square_parse("c05"), square_at(2, 4));
    ck_assert_int_eq(square_parse("AA10"), square_at(26, 9));
    SquareName last = square_name(square_at(999, 999));
    ck_assert_str_eq(last.text, "ALL1000");
    ck_assert_int_eq(square_parse("ALM1"), NONE);
    ck_assert_int_eq(square_parse("A99999999999"), NONE);
    ck_assert_int_eq(square_parse("7"), NONE);
}
END_TEST

START_TEST(a_roll_is_what_the_manual_says)
{
    Dice dice = game_dice(1, 1);
    int counts[DIE_FACES + 1] = {};
    for (int i = 0; i < 60'000; i++) {
        g_autofree char *purpose = g_strdup_printf("ambush %d", i);
        g_autofree char *mac =
            g_compute_hmac_for_string(G_CHECKSUM_SHA256, dice.seed.bytes, SEED_BYTES, purpose, -1);
        int byte = 256;
        for (const char *at = mac; byte >= 252; at += 2)
            byte = g_ascii_xdigit_value(at[0]) * 16 + g_ascii_xdigit_value(at[1]);
        int roll = dice_roll(&dice, "ambush %d", i);
        if (roll != byte % 6 + 1)
            ck_abort_msg("%s rolled %d", purpose, roll);
        counts[roll]++;
    }
    for (int face = 1; face <= DIE_FACES; face++)
        ck_assert_int_lt(ABS(counts[face] - 10'000), 350);
    g_autofree char *hash =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, dice.seed.bytes, SEED_BYTES);
    SeedHex commitment = seed_commitment(&dice.seed);
    ck_assert_str_eq(commitment.text, hash);
}
END_TEST

/* The soonest arrival at every square, by relaxing every step until nothing changes. */
static int *slow_arrivals(const Map *map, Pace pace, Square from)
{
    int count = map->width * map->height;
    int *arrivals = g_new0(int, count);
    for (int i = 0; i < count; i++)
        arrivals[i] = i == map_index(map, from) ? 0 : G_MAXINT;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < count * DIRECTIONS; i++) {
            Square square = square_at(i % count % map->width, i % count / map->width);
            int cost = map_step_cost(map, pace, square, i / count);
            int time = arrivals[i % count];
            if (!cost || time == G_MAXINT)
                continue;
            while (time % pace.points + cost > pace.points)
                time++;
            int *next = &arrivals[map_index(map, square_step(square, i / count))];
            changed |= time + cost < *next;
            *next = MIN(*next, time + cost);
        }
    }
    return arrivals;
}

START_TEST(a_path_is_the_quickest_there_is)
{
    static const Pace paces[] = {{6, 2, 3, 6}, {6, 1, 2, 6}, {6, 2, 0, 0}, {24, 23, 1, 24}};
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(json_t) scenario = random_scenario(random, 30, 2);
    g_autoptr(Game) game = game_new(scenario);
    const Map *map = &game->scenario->map;
    PathQuery query = {.from = map->towns[_i].square, .pace = paces[_i % G_N_ELEMENTS(paces)]};
    g_autofree int *arrivals = slow_arrivals(map, query.pace, query.from);
    for (int i = 0; i < map->width * map->height; i++) {
        Path path = {.arrival = G_MAXINT};
        query.to = square_at(i % map->width, i / map->width);
        Square end =
            path_find(game->paths, &query, game->world->arena, &path) ? query.from : query.to;
        for (int step = 0; step < path.length; step++)
            end = square_step(end, path.steps[step]);
        ck_assert_int_eq(path.arrival, arrivals[i]);
        ck_assert_int_eq(end, query.to);
    }
}
END_TEST

START_TEST(the_grid_finds_what_a_full_search_finds)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    Square squares[200];
    int span = _i % 2 ? 12 : 200;
    Grid *grid = grid_new(arena, _i < 2 ? 1 : G_N_ELEMENTS(squares));
    for (size_t i = 0; i < G_N_ELEMENTS(squares); i++) {
        squares[i] =
            square_at(g_rand_int_range(random, 0, span), g_rand_int_range(random, 0, span));
        grid_add(grid, squares[i], &squares[i]);
    }
    for (int at = 0; at < span; at++) {
        Square centre = square_at(at, span - 1 - at);
        int nearest = G_MAXINT;
        int around = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(squares); i++) {
            nearest = MIN(nearest, square_steps(squares[i], centre));
            around += square_kings(squares[i], centre) <= 3;
        }
        EACH_AROUND (const Square, square, grid, centre, 3)
            around--;
        ck_assert_int_eq(around, 0);
        ck_assert_int_eq(
            square_steps(*(Square *)grid_nearest(grid, centre, nullptr, nullptr), centre), nearest);
    }
}
END_TEST

START_TEST(a_stored_world_that_is_cut_short_or_newer_is_refused)
{
    g_autoptr(Game) game = game_named("long-road");
    g_autoptr(GBytes) whole = snapshot_write_world(game->world);
    for (size_t size = 0; size < g_bytes_get_size(whole); size++) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(whole, 0, size);
        ck_assert_ptr_null(snapshot_read_world(game->scenario, part));
    }
    GByteArray *newer = g_bytes_unref_to_array(g_bytes_ref(whole));
    ck_assert_int_eq(newer->data[3]++, SNAPSHOT_FORMAT);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(newer);
    ck_assert_ptr_null(snapshot_read_world(game->scenario, bytes));
}
END_TEST

static void conjure_supplies(Day *day)
{
    ((Unit *)day->units->pdata[0])->supply++;
}

START_TEST(a_day_whose_supplies_do_not_balance_is_not_returned)
{
    g_autoptr(Game) game = game_named("long-road");
    RuleSystem crooked = *game->scenario->rules;
    crooked.phases = &(Phase){"conjuring", conjure_supplies};
    crooked.phase_count = 1;
    ((Scenario *)game->scenario)->rules = &crooked;
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(GError) error = nullptr;
    Dice dice = game_dice(0, 1);
    ck_assert_ptr_null(resolve_day(game->world, none, &dice, game->paths, &error));
    assert_contains(error->message, "do not balance");
}
END_TEST

Suite *suite_mechanics(void)
{
    Suite *suite = suite_create("mechanics");
    TCase *tests = suite_add_case(suite, "mechanics");
    tcase_add_test(tests, squares_read_as_in_a_spreadsheet);
    tcase_add_test(tests, a_roll_is_what_the_manual_says);
    tcase_add_loop_test(tests, a_path_is_the_quickest_there_is, 0, 8);
    tcase_add_loop_test(tests, the_grid_finds_what_a_full_search_finds, 0, 4);
    tcase_add_test(tests, a_stored_world_that_is_cut_short_or_newer_is_refused);
    tcase_add_test(tests, a_day_whose_supplies_do_not_balance_is_not_returned);
    return suite;
}
