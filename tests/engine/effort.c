/* The bounds on what one sheet can cost. tests/bench/worst_sheets.c times them. */
#include "rules/core/forecast.h"
#include "rules/core/vicinity.h"
#include "tests/suites.h"
#include "tests/support/game.h"
#include "tests/support/large_world.h"

enum { WIDTH = 600, CORPS = 12 };

/* Blue's corps line a river, whose only bridge is at the far end of the map. */
static Game *game_with_a_long_way_round(void)
{
    json_t *terrain = json_array();
    g_autofree char *row = g_strnfill(WIDTH, '.');
    for (int y = 0; y < WIDTH; y++) {
        row[WIDTH - 2] = y < WIDTH - 1 ? '~' : '.';
        json_array_append_new(terrain, json_string(row));
    }
    g_autoptr(json_t) scenario = game_scenario("long-road");
    json_object_set_new(json_object_get(scenario, "map"), "terrain", terrain);
    json_t *units = json_object_get(scenario, "units");
    for (int i = 0; i < CORPS; i++)
        json_array_append_new(units, json_pack("{so ss ss ss}", "id", json_sprintf("c%d", i),
                                               "kind", "corps", "seat", "blue-1", "square",
                                               square_name(square_at(WIDTH - 3, 10 + 5 * i)).text));
    return game_new(scenario);
}

static int count_routes(const Game *game, SideId side)
{
    int routes = 0;
    EACH (const Unit, unit, ((const Army *)game->world->armies->pdata[side])->units)
        routes += unit->route.path.length > 0;
    return routes;
}

START_TEST(a_seat_that_asks_for_too_much_search_waits_and_no_other_does)
{
    g_autoptr(Game) game = game_with_a_long_way_round();
    g_autoptr(Arena) arena = arena_new();
    SquareName over_the_river = square_name(square_at(WIDTH - 1, 0));
    for (int i = 0; i < CORPS; i++)
        game_order(game, 0, arena_printf(arena, "c%d: MOVE %s", i, over_the_river.text));
    game_order(game, 1, "X: MOVE Z300");
    Dice dice = game_dice(1, 1);
    game_play(game, &dice);
    int first_day = count_routes(game, 0);
    ck_assert_int_gt(first_day, 0);
    ck_assert_int_lt(first_day, CORPS);
    ck_assert_int_eq(count_routes(game, 1), 1);
    game_play(game, &dice);
    ck_assert_int_gt(count_routes(game, 0), first_day);
}
END_TEST

START_TEST(errors_past_the_five_hundredth_are_counted_and_good_lines_still_stand)
{
    g_autoptr(Game) game = game_named("long-road");
    g_autoptr(GString) lines = g_string_new(nullptr);
    for (int i = 0; i < 2000; i++)
        g_string_append(lines, "nobody: HOLD\n");
    g_string_append(lines, "I: MOVE B2");
    g_autoptr(json_t) answer = game_check(game, 0, lines->str);
    const json_t *errors = json_object_get(answer, "errors");
    ck_assert_uint_eq(json_array_size(errors), 500);
    assert_contains(field_text(json_array_get(errors, 499), "message"), "Another 1500 lines");
    game_order(game, 0, lines->str);
    Dice dice = game_dice(1, 1);
    game_play(game, &dice);
    g_autoptr(json_t) report = game_report(game, "blue-1");
    ck_assert_str_eq(field_text(find_item(report, "units", "id", "I"), "square"), "B2");
}
END_TEST

static void order_everyone(Game *game, LargeWorld size, int day)
{
    for (SeatId seat = 0; seat < size.sides; seat++) {
        g_autofree char *lines = large_world_orders(size, seat, day);
        game_order(game, seat, lines);
    }
}

/* How many of the seat's tracks differ from those of a forecast that plays its whole side. */
static int count_strays(const Game *game, LargeWorld size, SeatId seat, int *tracks)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(View) view = resolve_side_view(game->world, seat % size.alliances, game->paths);
    g_autofree char *lines = large_world_orders(size, seat, view->day + 1);
    g_autofree char *sheet = game_sheet(game, seat, lines);
    const Orders *orders =
        orders_read(arena, roster_new(arena, view), seat, sheet_read(arena, sheet, nullptr));
    Forecast near = forecast_make(arena, view, orders, game->paths);
    Forecast whole = forecast_try(arena, view, orders, nullptr, game->paths);
    ck_assert_uint_lt(near.tracks->len, whole.tracks->len / 4);
    int strays = 0;
    EACH (const Track, track, whole.tracks) {
        if (army_find_unit(view_army(view, view->audience), track->serial)->seat != seat)
            continue;
        const Track *other = forecast_track(&near, track->serial);
        strays += other->trouble_on != track->trouble_on ||
                  memcmp(other->squares, track->squares, sizeof track->squares) != 0 ||
                  memcmp(other->gauges, track->gauges, sizeof track->gauges) != 0;
        ++*tracks;
    }
    return strays;
}

START_TEST(a_sheet_on_a_great_side_is_forecast_with_its_neighbours_alone)
{
    const LargeWorld size = {200, 225, 9000, rule_systems[_i]->name, .alliances = 2};
    g_autoptr(json_t) scenario = large_world_scenario(size);
    g_autoptr(Game) game = game_new(scenario);
    order_everyone(game, size, 1);
    Dice dice = game_dice(1, 1);
    game_play(game, &dice);
    int tracks = 0;
    int strays = 0;
    for (SeatId seat = 0; seat < size.sides; seat += 28)
        strays += count_strays(game, size, seat, &tracks);
    ck_assert_int_gt(tracks, 0);
    ck_assert_int_eq(strays, 0);
}
END_TEST

Suite *suite_effort(void)
{
    Suite *suite = suite_create("effort");
    TCase *tests = suite_add_case(suite, "effort");
    tcase_add_test(tests, a_seat_that_asks_for_too_much_search_waits_and_no_other_does);
    tcase_add_test(tests, errors_past_the_five_hundredth_are_counted_and_good_lines_still_stand);
    tcase_add_loop_test(tests, a_sheet_on_a_great_side_is_forecast_with_its_neighbours_alone, 0,
                        (int)g_strv_length((char **)rule_systems));
    return suite;
}
