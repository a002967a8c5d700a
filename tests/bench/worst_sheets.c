/* Times a check and a day for the worst sheets that we could think of, on the largest map. */
#include "rules/core/sheet.h"
#include "server/base/json_out.h"
#include "server/base/text.h"
#include "tests/suites.h"
#include "tests/support/game.h"
#include "tests/support/large_world.h"

#include <sodium.h>

enum { WIDTH = 1000, HANG_SECONDS = 120, HEADER_BYTES = 100 };

/* A sheet is `head` and then `part` until it is full. In each, @ is the next unit, and $ the next
 * of many far squares. */
static const struct {
    const char *name, *head, *part;
} sheets[] = {
    {"every unit far away", "", "@: MOVE $\n"},
    {"every unit by many places", "", "@: MOVE $, $, $, $, $, $, $, $\n"},
    {"every unit over the river", "", "@: MOVE SH1\n"},
    {"every unit to one square", "", "@: ATTACK ALL1000\n"},
    {"convoys to the far end", "", "A1: SEND 1 TO Town of s1 DAILY\n"},
    {"misspelt units", "", "@x: HOLD\n"},
    {"no orders, only lines", "", "x\n"},
    {"absences", "", "AWAY 1-\n"},
    {"letters", "", "LETTER s1\nEND LETTER\n"},
    {"one long line", "s0-0: MOVE ", "a "},
    {"wrapped lines", "", "@: MOVE\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\n"},
    {"misspelt, then wrapped", "",
     "@x: HOLD\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\n"},
    {"accents out of order", "s0-0: MOVE a", "\u0301\u0316"},
    {"one long line, wrapped", "s0-0: MOVE ",
     "a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a\n"},
    {"misspelt after END", "END\n", "@x: HOLD\n"},
    {"letters that swell", "s0-0: MOVE a", "\uFDFA"},
};

static const LargeWorld worlds[] = {
    {WIDTH, 2, .corps = 80},
    {WIDTH, 2, .corps = 20'000},
    {WIDTH, 2, 20'000, .rules = "sector"},
    {WIDTH, 2, 20'000, .rules = "motorised"},
    {WIDTH, 2, 20'000, .rules = "evacuation"},
};

static char *fill_sheet(const char *head, const char *part, int units)
{
    GString *lines = g_string_new(head);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int unit = 0; lines->len < SHEET_BYTES_MAX - 2 * HEADER_BYTES;) {
        for (const char *at = part; *at; at++) {
            if (*at == '@')
                g_string_append_printf(lines, "s0-%d", unit++ % units);
            else if (*at == '$')
                g_string_append(lines,
                                square_name(square_at(g_rand_int_range(random, WIDTH / 2, WIDTH),
                                                      g_rand_int_range(random, WIDTH / 2, WIDTH)))
                                    .text);
            else
                g_string_append_c(lines, *at);
        }
    }
    return g_string_free(lines, false);
}

/* It runs down the middle of the map, and can be crossed only at the far end. */
static void add_river(json_t *scenario)
{
    json_t *map = json_object_get(scenario, "map");
    json_object_set_new(map, "roads", json_pack("[[ssss]]", "A1", "A1000", "SG1000", "SG1"));
    EACH_ITEM (row, map, "terrain") {
        g_autofree char *squares = g_strdup(json_string_value(row));
        squares[WIDTH / 2 - 1] = '~';
        json_string_set(row, squares);
    }
}

/* Of processor time. */
static double milliseconds_since(clock_t start)
{
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

START_TEST(worst_sheet)
{
    LargeWorld size = worlds[_i / G_N_ELEMENTS(sheets)];
    size_t kind = _i % G_N_ELEMENTS(sheets);
    g_autoptr(json_t) scenario = large_world_scenario(size);
    add_river(scenario);
    g_autoptr(Game) game = game_new(scenario);
    g_autofree char *lines =
        fill_sheet(sheets[kind].head, sheets[kind].part, size.corps / size.sides);
    clock_t start = clock();
    g_autoptr(json_t) answer = game_check(game, 0, lines);
    g_autoptr(GBytes) bytes = json_out_bytes(answer);
    double check = milliseconds_since(start);
    game_order(game, 0, lines);
    Dice dice = game_dice(1, 1);
    start = clock();
    game_play(game, &dice);
    printf("%-10s %6d units  %-26s check %7.0f ms  day %7.0f ms  answer %6zu KB\n",
           size.rules ? size.rules : "napoleonic", size.corps, sheets[kind].name, check,
           milliseconds_since(start), g_bytes_get_size(bytes) / 1024);
    fflush(stdout);
}
END_TEST

/* An argument is the number of one row, from 0, to run alone. */
int main(int argc, char **argv)
{
    if (sodium_init() < 0)
        return EXIT_FAILURE;
    text_init();
    Suite *suite = suite_create("worst sheets");
    TCase *tests = tcase_create("worst sheets");
    tcase_set_timeout(tests, HANG_SECONDS);
    int first = argc > 1 ? (int)g_ascii_strtoll(argv[1], nullptr, 10) : 0;
    int end = argc > 1 ? first + 1 : (int)(G_N_ELEMENTS(worlds) * G_N_ELEMENTS(sheets));
    tcase_add_loop_test(tests, worst_sheet, first, end);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed > 0;
}
