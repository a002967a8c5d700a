/* A GM at the scenario editor, in a real browser. */
#include "server/base/scenarios.h"
#include "tests/suites.h"
#include "tests/support/browser.h"
#include "tests/support/drafting.h"

static void open_editor(Browser *browser)
{
    browser_go(browser, "%s/editor", shared_daemon.url);
    browser_expect(browser, "#start", "Start drawing");
}

/* Waits until the check has caught up with the draft. */
static void expect_verdict(Browser *browser, const char *verdict)
{
    browser_expect(browser, "#verdict[aria-busy=false]", verdict);
}

static json_t *download_scenario(Browser *browser, const char *name)
{
    browser_press(browser, "Download");
    const char *path = browser_download(browser, name);
    json_t *scenario = json_load_file(path, 0, nullptr);
    ck_assert_int_eq(remove(path), 0);
    return scenario;
}

static void start_from(Browser *browser, const char *name)
{
    g_autofree char *starter = g_strdup_printf("[data-scenario=%s]", name);
    open_editor(browser);
    browser_click(browser, starter);
    expect_verdict(browser, "No faults");
}

static void give_file(Browser *browser, const char *input, const char *name, const char *text)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *path = drafting_save(folder, name, text);
    browser_type(browser, input, path);
}

static void draw_the_ground(Browser *browser)
{
    browser_press(browser, "River");
    browser_stroke(browser, "E1", "E5");
    browser_press(browser, "Hills");
    browser_stroke(browser, "B1", "C1");
    browser_tap(browser, "H5");
    browser_press(browser, "Undo");
    browser_press(browser, "Road");
    browser_stroke(browser, "A3", "D3");
    browser_press(browser, "Depot");
    browser_tap(browser, "A3");
    browser_type(browser, "#panel [name=name]:focus", "Westby");
    browser_fill(browser, "#panel [name=stock]", "6");
    browser_click(browser, ".options [value=red]");
    browser_tap(browser, "I3");
    browser_fill(browser, "#panel [name=name]", "Eastby");
    browser_expect(browser, "svg.map", "Eastby");
    browser_inspect(browser, "editor-town");
}

static void write_the_sides(Browser *browser)
{
    browser_press(browser, "Sides");
    browser_fill(browser, "#panel [name=id]", "west");
    browser_type(browser, "#panel [name=briefing]", "Take Eastby.");
    browser_press(browser, "Add an objective");
    browser_click(browser, "#panel [name=towns] [value=Eastby]");
    browser_inspect(browser, "editor-sides");
    browser_press(browser, "Rules");
    browser_type(browser, "#panel [name=corps_supply]", "5");
    browser_inspect(browser, "editor-rules");
}

static void import_the_units(Browser *browser)
{
    browser_press(browser, "Units");
    give_file(browser, "#panel [name=units]", "army.csv", "id,kind,seat,infantry\nI,corps,x,six\n");
    browser_expect(browser, ".notice", "army.csv, row 2, infantry: \"six\" is not");
    give_file(browser, "#panel [name=units]", "army.csv",
              "Our armies;;;;;\r\nID;Name;Kind;Seat;Square;Infantry\r\n"
              "I;Arm\xE9"
              "e du Nord;corps;blue-1;Westby;6\r\nX;<b>Tenth</b>;corps;red-1;;3\r\n");
    browser_expect(browser, ".notice", "Units read from army.csv: 2.");
    browser_press(browser, "Close");
    browser_expect(browser, ".options", "<b>Tenth</b>: Tap the square");
    browser_tap(browser, "E2");
    browser_expect(browser, ".findings", "Unit X › square: E2 is water.");
    browser_inspect(browser, "editor-units");
    browser_stroke(browser, "E2", "H2");
}

static void create_and_play(Browser *browser)
{
    browser_press(browser, "sign in as the operator");
    browser_type(browser, "[name=token]", shared_daemon.operator_token);
    browser_press(browser, "Sign in");
    browser_press(browser, "the editor");
    browser_press(browser, "The bridge");
    expect_verdict(browser, "No faults");
    browser_press(browser, "Play");
    browser_press(browser, "Create the campaign");
    browser_expect(browser, "#launch .outcome", "Red commander");
    browser_inspect(browser, "editor-play");

    static const char link_of[] = "[...document.querySelectorAll('.outcome li')]"
                                  ".find(li => li.innerText.startsWith('%s'))"
                                  ".querySelector('code').textContent";
    const char *gm_token = browser_eval(browser, link_of, "The GM’s token");
    browser_go(browser, "%s", browser_eval(browser, link_of, "Blue commander"));
    browser_press(browser, "Take command");
    browser_expect(browser, ".briefing", "Take Eastby.");
    browser_tap(browser, "A3");
    browser_tap(browser, "D3");
    browser_press(browser, "Sign and send");
    browser_expect(browser, ".verdict", "Revision 1 is on file");

    g_autofree char *url =
        g_strconcat(shared_daemon.url, "/api/v1/campaigns/the-bridge/days/1/resolve", nullptr);
    g_auto(Answer) resolved = http_call("POST", url, gm_token, "");
    ck_assert_int_eq(resolved.status, 200);
    browser_go(browser, "%s/c/the-bridge/play", shared_daemon.url);
    browser_expect(browser, ".despatch dl", "arrived at D3");
}

static const char drawn[] =
    "{'format': 1, 'title': 'The bridge', 'rules': 'napoleonic', 'settings': {'corps_supply': 5},"
    " 'map': {'terrain': ['.^^.~....', '....~....', '....~....', '....~....', '....~....'],"
    "  'roads': [['A3', 'D3'], ['D3', 'I3']], 'towns': ["
    "  {'name': 'Westby', 'square': 'A3', 'side': 'west', 'depot': {'main': true, 'stock': 6}},"
    "  {'name': 'Eastby', 'square': 'I3', 'side': 'red', 'depot': {'main': true}}]},"
    " 'sides': [{'id': 'west', 'name': 'Blue', 'briefing': 'Take Eastby.',"
    "  'objectives': [{'towns': ['Eastby']}]}, {'id': 'red', 'name': 'Red'}],"
    " 'seats': [{'id': 'blue-1', 'side': 'west', 'name': 'Blue commander'},"
    "  {'id': 'red-1', 'side': 'red', 'name': 'Red commander'}],"
    " 'units': [{'id': 'I', 'name': 'Armée du Nord', 'kind': 'corps', 'seat': 'blue-1',"
    "  'square': 'Westby', 'infantry': 6}, {'id': 'X', 'name': '<b>Tenth</b>', 'kind': 'corps',"
    "  'seat': 'red-1', 'square': 'H2', 'infantry': 3},"
    "  {'id': '1', 'name': 'Corps 1', 'kind': 'corps', 'seat': 'blue-1', 'square': 'B4'}]}";

START_TEST(a_gm_draws_a_campaign_imports_its_units_creates_it_and_it_is_played)
{
    g_autoptr(Browser) browser = browser_open(DESKTOP);
    open_editor(browser);
    browser_inspect(browser, "editor-start");
    browser_fill(browser, "#blank [name=width]", "9");
    browser_fill(browser, "#blank [name=height]", "5");
    browser_press(browser, "Start drawing");
    expect_verdict(browser, "2 faults");
    browser_type(browser, "#panel [name=title]", "The bridge");
    draw_the_ground(browser);
    write_the_sides(browser);
    import_the_units(browser);
    browser_press(browser, "Unit");
    browser_tap(browser, "B4");
    expect_verdict(browser, "No faults, and 1 warning");
    browser_expect(browser, ".findings", "the side has no way to Eastby");
    browser_press(browser, "Road");
    browser_tap(browser, "D3");
    browser_tap(browser, "I3");
    expect_verdict(browser, "No faults, and no warnings");
    g_autoptr(json_t) scenario = download_scenario(browser, "the-bridge.json");
    assert_json_is(scenario, drawn);

    browser_press(browser, "Play");
    browser_press(browser, "Check the balance");
    browser_expect(browser, "#balance-result", "200 games");
    browser_expect(browser, "#balance-result table", "Blue");
    create_and_play(browser);
}
END_TEST

START_TEST(each_built_in_scenario_comes_out_as_it_went_in)
{
    g_autoptr(Browser) browser = browser_open(DESKTOP);
    g_auto(GStrv) names = scenarios_list();
    for (char **name = names; *name; name++) {
        start_from(browser, *name);
        browser_eval(
            browser,
            "([...document.querySelectorAll('.tabs button')].map(b => b.click()),"
            " ['.tabs :nth-child(5)', '#panel tbody button',"
            "  '#panel h2 + .row :last-child'].map(s => document.querySelector(s).click()))");
        ck_assert_str_eq(browser_eval(browser, "document.querySelector('#undo').disabled"),
                         "false");
        browser_eval(browser, "document.querySelector('#undo').click()");
        browser_inspect(browser, *name);
        const char *stem =
            browser_eval(browser, "document.querySelector('#launch [name=slug]').value");
        g_autofree char *table = g_strconcat(stem, "-units.csv", nullptr);
        g_autofree char *file = g_strconcat(stem, ".json", nullptr);
        browser_press(browser, "Export CSV");
        browser_type(browser, "#panel [name=units]", browser_download(browser, table));
        browser_expect(browser, ".notice", "in place of");
        g_autoptr(json_t) original = scenarios_built_in(*name, nullptr);
        g_autoptr(json_t) scenario = download_scenario(browser, file);
        assert_json_eq(scenario, original);
    }
}
END_TEST

static void open_long_road(Browser *browser, const char *changes)
{
    g_autoptr(json_t) scenario = game_scenario("long-road");
    drafting_change(scenario, changes);
    g_autofree char *text = json_dumps(scenario, 0);
    give_file(browser, "#open-file", "road.json", text);
}

static void assert_changes(Browser *browser, const char *changes)
{
    g_autoptr(json_t) expected = game_scenario("long-road");
    drafting_change(expected, changes);
    g_autoptr(json_t) scenario = download_scenario(browser, "one-road-west-to-east.json");
    assert_json_eq(scenario, expected);
}

START_TEST(a_file_is_mended_on_a_phone_and_what_refers_to_a_thing_follows_it)
{
    g_autoptr(Browser) browser = browser_open(PHONE);
    open_editor(browser);
    open_long_road(browser, "{'sides/0': 7}");
    browser_expect(browser, ".notice", "sides[0]: an object in {braces} is needed here.");
    open_long_road(browser, "{'units': 'army.csv'}");
    browser_expect(browser, ".notice", "The units are in army.csv. Choose both files together.");
    open_long_road(browser, "{'settings': {'suply_reach': 2}, 'seats/1/id': 'blue-12',"
                            " 'units/2/seat': 'blue-12'}");
    expect_verdict(browser, "1 fault");
    browser_press(browser, "Settings");
    browser_press(browser, "Take out “suply_reach”");

    /* As it is typed, this id is for a moment that of the other seat. */
    browser_press(browser, "Sides");
    browser_press(browser, "Red");
    browser_fill(browser, ".entry [name=id]", "blue-1 foe");
    browser_tap(browser, "H2");
    browser_fill(browser, "#panel [name=name]", "León");
    browser_stroke(browser, "H2", "H4");
    browser_inspect(browser, "editor-mending");
    browser_press(browser, "No road");
    browser_stroke(browser, "N2", "P2");
    browser_press(browser, "Map");
    browser_type(browser, "#panel [name=squares]", "m2\uE007");
    expect_verdict(browser, "No faults");
    assert_changes(browser, "{'settings': {}, 'seats/1/id': 'blue-1 foe',"
                            " 'units/2/seat': 'blue-1 foe',"
                            " 'map/towns/1': {'name': 'León', 'square': 'H4'},"
                            " 'map/roads': [['A2', 'L2'], ['Q2', 'Z2'], ['H1', 'H2']]}");

    browser_press(browser, "Sides");
    browser_press(browser, "Red");
    browser_press(browser, "Remove this side");
    browser_expect(browser, ".findings", "there is only one side");
    expect_verdict(browser, "No faults");

    /* The map that has been redrawn in parts is the one that is drawn whole. */
    static const char drawing[] = "document.querySelector('svg.map > g').innerHTML";
    const char *patched = browser_eval(browser, drawing);
    browser_eval(browser, "(document.querySelector('#verdict').remove(), location.reload())");
    expect_verdict(browser, "No faults");
    ck_assert(g_str_equal(browser_eval(browser, drawing), patched));
}
END_TEST

START_TEST(a_draft_from_two_files_outlives_a_reload_another_draft_and_another_tab)
{
    g_autoptr(Browser) browser = browser_open(DESKTOP);
    open_editor(browser);
    g_autoptr(json_t) naming = game_scenario("long-road");
    g_autofree char *table =
        unit_table_write(json_object_get(naming, "units"), rule_systems[0], nullptr);
    drafting_change(naming, "{'units': 'army.csv'}");
    g_autofree char *text = json_dumps(naming, 0);
    g_autofree char *folder = scratch_folder();
    g_autofree char *table_path = drafting_save(folder, "army.csv", table);
    g_autofree char *path = drafting_save(folder, "road.json", text);
    g_autofree char *both = g_strjoin("\n", table_path, path, nullptr);
    browser_type(browser, "#open-file", both);
    browser_type(browser, "#panel [name=description]", "Not yet finished");
    open_editor(browser);
    browser_press(browser, "Start drawing");
    expect_verdict(browser, "2 faults");
    browser_press(browser, "All drafts");
    browser_expect(browser, "#drafts", "Untitled campaign");
    browser_press(browser, "One road, west to east");
    browser_expect(browser, "#panel [name=description]", "Not yet finished");

    browser_eval(browser, "window.other = open(location.href)");
    WAIT_UNTIL(g_str_equal(
        browser_eval(browser, "!!other.document.querySelector('#panel [name=days]')"), "true"));
    browser_eval(browser, "(days => { days.value = 9; days.oninput(); })"
                          "(other.document.querySelector('#panel [name=days]'))");
    browser_expect(browser, "#panel [name=days]", "9");
    browser_eval(browser, "other.close()");
    assert_changes(browser, "{'description': 'Not yet finished', 'days': 9}");

    browser_eval(browser, "Storage.prototype.setItem = () => { throw new Error('full'); }");
    browser_press(browser, "Undo");
    browser_expect(browser, "#saved", "This browser cannot keep the draft. Download it.");
}
END_TEST

Suite *suite_editing(void)
{
    Suite *suite = suite_create("editing");
    TCase *tests = suite_add_case(suite, "editing");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, a_gm_draws_a_campaign_imports_its_units_creates_it_and_it_is_played);
    tcase_add_test(tests, each_built_in_scenario_comes_out_as_it_went_in);
    tcase_add_test(tests, a_file_is_mended_on_a_phone_and_what_refers_to_a_thing_follows_it);
    tcase_add_test(tests, a_draft_from_two_files_outlives_a_reload_another_draft_and_another_tab);
    return suite;
}
