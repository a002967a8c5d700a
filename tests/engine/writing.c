/* The writers of JSON and of maps. */
#include "server/base/json_out.h"
#include "server/render/map_svg.h"
#include "tests/suites.h"
#include "tests/support/game.h"
#include "tests/support/large_world.h"

START_TEST(json_is_written_as_jansson_writes_it)
{
    g_autoptr(json_t) json =
        json_pack("{ss s[i I f f b b n] s{} s[] ss}", "a \"key\"\n", "Jaén\t\\ \x01 / 🐎", "list",
                  0, (json_int_t)G_MININT64, 0.1, 3.0, true, false, "object", "array", "", "");
    for (int depth = 0; depth < 300; depth++)
        json = depth % 2 ? json_pack("[oi]", json, depth) : json_pack("{so}", "in", json);
    g_autoptr(GBytes) bytes = json_out_bytes(json);
    g_autofree char *expected = json_dumps(json, JSON_COMPACT);
    ck_assert_uint_eq(g_bytes_get_size(bytes), strlen(expected));
    ck_assert_mem_eq(g_bytes_get_data(bytes, nullptr), expected, strlen(expected));
}
END_TEST

START_TEST(a_window_on_a_map_has_its_own_rulers_and_only_what_is_in_it)
{
    g_autoptr(json_t) scenario =
        large_world_scenario((LargeWorld){.width = 90, .sides = 9, .corps = 90});
    g_autoptr(Game) game = game_new(scenario);
    g_autoptr(json_t) report = game_report(game, "gm");
    Region window = map_window(&game->scenario->map, square_parse("AE31"), 11, 5);
    g_autofree char *svg = map_svg_document(report, game->scenario, window);
    assert_contains(svg, "viewBox=\"980 1100 480 ");
    static const char *const shown[] = {">Z<", ">AJ<", ">29<", ">33<", "s4-2 at AI31", "Town of s4",
                                        /* the road along row 31, cut off a square outside */
                                        "M980 1220L1460 1220"};
    static const char *const left_out[] = {">Y<", ">AK<", ">28<", ">34<", "s4-3", "Town of s3"};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        assert_contains(svg, shown[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(left_out); i++)
        assert_lacks(svg, left_out[i]);
}
END_TEST

Suite *suite_writing(void)
{
    Suite *suite = suite_create("writing");
    TCase *tests = suite_add_case(suite, "writing");
    tcase_add_test(tests, json_is_written_as_jansson_writes_it);
    tcase_add_test(tests, a_window_on_a_map_has_its_own_rulers_and_only_what_is_in_it);
    return suite;
}
