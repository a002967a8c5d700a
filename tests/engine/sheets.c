/* Order sheets as people really type and send them. */
#include "server/base/text.h"
#include "tests/suites.h"
#include "tests/support/game.h"

#define HEADER "CAMPAIGN test\nSEAT blue-1\nDAY 1\nREVISION 1\n"
#define ORDERS "I: MOVE Benavente, Sahagún THEN RESUPPLY 2 FROM Astorga\nII: HOLD\n"

static char *answer_to(const char *bytes)
{
    g_autoptr(Game) game = game_named("long-road");
    g_autoptr(GBytes) sent = g_bytes_new(bytes, strlen(bytes));
    g_autofree char *text = text_decode(sent, "The sheet", nullptr);
    g_autoptr(json_t) answer = game_check_sheet(game, 0, text);
    return json_dumps(answer, 0);
}

static const char *const same_as_clean[] = {
    "\xEF\xBB\xBF" HEADER ORDERS "END\n",
    HEADER ORDERS "END",
    "CAMPAIGN test\r\nSEAT blue-1\r\nDAY 1\r\nREVISION 1\r\nI: MOVE Benavente, Sahagún THEN "
    "RESUPPLY 2 FROM Astorga\r\nII: HOLD\r\nEND\r\n",
    "CAMPAIGN test\rSEAT blue-1\rDAY 1\rREVISION 1\rI: MOVE H2, P2 THEN RESUPPLY 2 FROM A2\rII: "
    "HOLD\rEND\r",
    "revision 01\n\n  Turn:  1\nSeat: BLUE-1\ncampaign\tTest  # ours\n" ORDERS "end.\n",
    HEADER "i : move  BENAVENTE ,sahagun, then resupply 2 from astorga.\n\tii:hold\nEND\n",
    HEADER
    "First Corps: Move to Benavente; p02 then Resupply 2 from Astorga\nsecond corps: HOLD\nEND\n",
    /* Latin-1, and a combining accent. */
    HEADER "I: MOVE Benavente, Sahag\xFAn THEN RESUPPLY 2 FROM Astorga\nII: HOLD\nEND\n",
    HEADER "I: MOVE Benavente, Sahagu\u0301n THEN RESUPPLY 2 FROM Astorga\nII: HOLD\nEND\n",
    /* No-break and zero-width spaces, a soft hyphen and a stray byte-order mark. */
    "CAMPAIGN\u00A0test\nSEAT blue\u20111\nDAY\u200B 1\nREVISION "
    "1\nI\u200B:\u00A0MOVE\u202FBena\u00ADvente, "
    "Sahagún THEN RESUPPLY\u00A02 FROM Astorga\n\uFEFFII: HO\u200DLD\nEND\u00A0\n",
    /* Wrapped by a mail client at every kind of gap. */
    HEADER "I: MOVE Benavente,\nSahagún THEN\nRESUPPLY 2 FROM Astorga\nII: HOLD\nEND\n",
    HEADER "I:\nMOVE\nBenavente\n, Sahagún\nTHEN RESUPPLY\n2\nFROM\nAstorga\nII:\nHOLD\nEND\n",
    HEADER "# a remark: with a colon\n" ORDERS "END\n-- \nSent from my phone: sorry\n",
};

START_TEST(a_sheet_as_typed_reads_as_the_clean_one)
{
    g_autofree char *clean = answer_to(HEADER ORDERS "END\n");
    g_autofree char *typed = answer_to(same_as_clean[_i]);
    assert_contains(clean, "\"errors\": []");
    ck_assert_str_eq(typed, clean);
}
END_TEST

static const struct {
    const char *lines;
    int line;
    const char *message;
} bad_lines[] = {
    {"I: MOVE Sahagon", 6, "there is no town \"Sahagon\". Did you mean Sahagún (P2)?"},
    {"I: MOVE Paris", 6, "there is no town \"Paris\". Name a town or a square"},
    {"I: MOVE AA2", 6, "AA2 is off the map, which runs from A1 to Z4."},
    {"I: MOVE A0", 6, "there is no town \"A0\""},
    {"I: MOVE", 6, "a place is missing. Write MOVE place[, place...]"},
    {"I: MOVE B2,", 6, "a place is missing"},
    {"I: MOVE B2 THEN", 6, "an order is missing after THEN."},
    {"I:", 6, "an order is missing after the colon."},
    {"I: MVOE B2", 6, "there is no order \"MVOE\". Did you mean MOVE?"},
    {"I: AMBUSH B2", 6, "not an order for a corps, which can be told to MOVE, ATTACK, HOLD"},
    {"I: HOLD extra", 6, "\"extra\" does not belong here. Write HOLD."},
    {"I: RESUPPLY FORM Astorga", 6,
     "\"FORM Astorga\" does not belong here. Write RESUPPLY [n] [FROM town]."},
    {"I: RESUPPLY FROM B2", 6, "there is no town at B2."},
    {"I: RESUPPLY 2.5", 6, "\"2.5\" is not a whole number"},
    {"Astorga: SEND 3 Benavente", 6, "TO is missing. Write SEND n TO town [DAILY]."},
    {"Astorga: SEND three TO Benavente", 6, "a number in figures is missing"},
    {"Astorga: SEND 1 TO Benavente DAILY THEN HOLD", 6, "DAILY never ends"},
    {"Frist Corps: HOLD", 6, "Did you mean First Corps?"},
    {"Guard: HOLD", 6, "Name one of yours, such as I or II."},
    {"I HOLD", 6, "Write the unit, a colon and the order"},
    {"I: HOLD\nI: MOVE B2", 7, "line 6 has given it its order for the day"},
    {"I: HOLD\nGood luck", 7, "this is not an order"},
    {"I: HOLD\nEND\nII: HOLD", 8, "this order comes after END"},
};

START_TEST(a_bad_line_gets_its_number_cause_and_fix)
{
    g_autoptr(Game) game = game_named("long-road");
    g_autoptr(json_t) answer = game_check(game, 0, bad_lines[_i].lines);
    const json_t *errors = json_object_get(answer, "errors");
    ck_assert_int_eq(json_array_size(errors), 1);
    ck_assert_int_eq(field_number(json_array_get(errors, 0), "line"), bad_lines[_i].line);
    assert_contains(field_text(json_array_get(errors, 0), "message"), bad_lines[_i].message);
}
END_TEST

START_TEST(a_wrapped_route_with_a_fault_is_never_half_obeyed)
{
    g_autoptr(Game) game = game_named("long-road");
    game_order(game, 0, "I: MOVE C2,\nNowhere\nII: MOVE H2");
    Dice dice = game_dice(0, 1);
    game_play(game, &dice);
    g_autoptr(json_t) report = game_report(game, "blue-1");
    ck_assert_str_eq(field_text(find_item(report, "units", "id", "I"), "square"), "A2");
    ck_assert_str_eq(field_text(find_item(report, "units", "id", "II"), "square"), "H2");
}
END_TEST

START_TEST(naming_an_enemy_is_answered_as_naming_nobody)
{
    g_autoptr(json_t) without = game_scenario("long-road");
    json_array_remove(json_object_get(without, "units"), 2);
    g_autoptr(Game) alone = game_new(without);
    g_autoptr(Game) opposed = game_named("long-road");
    const char *lines = "X: HOLD\nTenth Corps: HOLD\nTenth Crops: HOLD\nred/1: HOLD\nI: ATTACK X";
    g_autoptr(json_t) first = game_check(alone, 0, lines);
    g_autoptr(json_t) second = game_check(opposed, 0, lines);
    ck_assert_int_eq(json_array_size(json_object_get(first, "errors")), 5);
    ck_assert(json_equal(first, second));
}
END_TEST

START_TEST(a_depot_and_a_unit_of_one_name_are_told_apart)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    json_object_set_new(find_item(scenario, "units", "id", "I"), "name", json_string("Astorga"));
    g_autoptr(Game) game = game_new(scenario);
    game_order(game, 0, "Astorga: HOLD\nAstorga Depot: SEND 1 TO Benavente DAILY");
    Dice dice = game_dice(0, 1);
    game_play(game, &dice);
    g_autoptr(json_t) report = game_report(game, "blue-1");
    assert_contains(field_text(report, "order_sheet"), "\nI: HOLD");
    assert_contains(field_text(report, "order_sheet"),
                    "\nAstorga depot: SEND 1 TO Benavente DAILY");
}
END_TEST

START_TEST(an_allys_unit_cannot_be_ordered)
{
    g_autoptr(Game) game = game_named("jaen");
    g_autoptr(json_t) answer = game_check(game, game_seat(game, "french-2"), "I: HOLD");
    assert_contains(field_text(json_array_get(json_object_get(answer, "errors"), 0), "message"),
                    "First Corps takes its orders from seat french-1.");
}
END_TEST

static const struct {
    const char *sheet, *message;
} bad_frames[] = {
    {HEADER ORDERS, "no END line"},
    {HEADER ORDERS "# END\n", "no END line"},
    {"SEAT blue-1\nDAY 1\nREVISION 1\nEND\n", "no CAMPAIGN line"},
    {"CAMPAIGN test\nSEAT blue-1\nDAY 1\nEND\nREVISION 1\n", "no REVISION line"},
    {"CAMPAIGN test\nSEAT\nDAY 1\nREVISION 1\nEND\n", "line 2: SEAT needs a value"},
    {"CAMPAIGN test\nSEAT blue-1\nDAY one\nREVISION 1\nEND\n", "line 3: DAY needs a whole number"},
    {"CAMPAIGN test\nSEAT blue-1\nDAY 1\nREVISION 4294967297\nEND\n",
     "line 4: REVISION needs a whole"},
    {HEADER "TURN 2\nEND\n", "line 5: this DAY line contradicts line 3"},
};

START_TEST(a_bad_header_or_no_end_refuses_the_sheet)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(sheet_read(arena, bad_frames[_i].sheet, &error));
    assert_contains(error->message, bad_frames[_i].message);
}
END_TEST

START_TEST(utf_16_is_refused_with_the_fix)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static("\xFF\xFE"
                                                 "E\0N\0D\0",
                                                 8);
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(text_decode(bytes, "The sheet", &error));
    assert_contains(error->message, "Save it as plain UTF-8");
}
END_TEST

Suite *suite_sheets(void)
{
    Suite *suite = suite_create("sheets");
    TCase *tests = suite_add_case(suite, "sheets");
    tcase_add_loop_test(tests, a_sheet_as_typed_reads_as_the_clean_one, 0,
                        G_N_ELEMENTS(same_as_clean));
    tcase_add_loop_test(tests, a_bad_line_gets_its_number_cause_and_fix, 0,
                        G_N_ELEMENTS(bad_lines));
    tcase_add_test(tests, a_wrapped_route_with_a_fault_is_never_half_obeyed);
    tcase_add_test(tests, naming_an_enemy_is_answered_as_naming_nobody);
    tcase_add_test(tests, a_depot_and_a_unit_of_one_name_are_told_apart);
    tcase_add_test(tests, an_allys_unit_cannot_be_ordered);
    tcase_add_loop_test(tests, a_bad_header_or_no_end_refuses_the_sheet, 0,
                        G_N_ELEMENTS(bad_frames));
    tcase_add_test(tests, utf_16_is_refused_with_the_fix);
    return suite;
}
