/* The operator and the GM in a real browser, and the GM at the command line. */
#include "tests/suites.h"
#include "tests/support/browser.h"
#include "tests/support/game.h"

static void fill_in(Browser *browser, const char *form, const char *name, const char *keys)
{
    g_autofree char *selector = g_strdup_printf("%s [name='%s']", form, name);
    browser_type(browser, selector, keys);
}

/* Agrees to any question, and waits for the page that says it is done. */
static void submit(Browser *browser, const char *label, const char *done)
{
    browser_eval(browser,
                 "(window.confirm = () => true, document.querySelector('.flash')?.remove())");
    browser_press(browser, label);
    browser_expect(browser, ".flash", done);
}

static Browser *sign_in(const char *link, const char *label, Screen screen)
{
    Browser *browser = browser_open(screen);
    browser_go(browser, "%s", link);
    browser_press(browser, label);
    browser_expect(browser, ".standing", "day 1");
    return browser;
}

START_TEST(a_gms_day_with_a_tabletop_battle)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    club_send(club, "blue-1", 1, 1, "I: ATTACK D2");
    g_autoptr(Browser) browser = sign_in(field_text(club->created, "gm_url"), "Sign in", DESKTOP);
    browser_expect(browser, ".seats tbody tr", "Ordered");
    browser_expect(browser, ".seats tbody tr + tr", "No orders yet");

    browser_click(browser, "#options summary");
    fill_in(browser, "#options", "battles", "on the table");
    browser_click(browser, "#options [name=review]");
    browser_click(browser, "#change-unit summary");
    browser_inspect(browser, "gm-desk");
    submit(browser, "Save the options", "saved");

    browser_click(browser, "#change-unit summary");
    fill_in(browser, "#change-unit", "unit", "X");
    fill_in(browser, "#change-unit", "reason", "A night march");
    fill_in(browser, "#change-unit", "set|square", "K1");
    browser_press(browser, "Change the unit");
    browser_expect(browser, "#change-unit .outcome", "K1 is water");
    browser_click(browser, "#change-unit [name='set|square']");
    browser_tap(browser, "D2");
    submit(browser, "Change the unit", "The ruling is made");
    browser_expect(browser, ".word", "Tenth Corps is moved to D2");
    browser_press(browser, "Preview with trial dice");
    browser_expect(browser, ".despatch", " rolled ");

    submit(browser, "Resolve day 1 now", "has been run");
    browser_press(browser, "Open the battle sheet");
    browser_expect(browser, ".result", "arriving from the west");
    browser_inspect(browser, "battle");
    fill_in(browser, ".result", "losses|X|infantry", "6");
    browser_click(browser, "[name=winner][value=blue]");
    submit(browser, "Enter the result", "The result is in");
    browser_expect(browser, ".despatch", "14,600");
    browser_inspect(browser, "gm-review");
    club_expect(club, 404, "GET reports/1.json", nullptr, nullptr);
    submit(browser, "Publish day 1", "published");
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "D2");

    browser_click(browser, "#rollback summary");
    fill_in(browser, "#rollback", "reason", "The wrong table");
    submit(browser, "Roll back", "rolled back");
    ck_assert_int_eq(club_open_day(club), 1);
}
END_TEST

START_TEST(the_operator_starts_a_campaign_and_its_gm_replaces_a_player)
{
    g_autoptr(Browser) browser = browser_open(DESKTOP);
    browser_go(browser, "%s/operator", shared_daemon.url);
    fill_in(browser, "form", "token", shared_daemon.operator_token);
    browser_press(browser, "Sign in");
    browser_expect(browser, "#create", "Short name");
    fill_in(browser, "#create", "scenario", "two-armies");
    fill_in(browser, "#create", "slug", "from-the-web");
    browser_press(browser, "Create it");
    browser_expect(browser, "#create .outcome", "/invite/");
    browser_inspect(browser, "operator");
    browser_go(browser, "%s",
               browser_eval(browser, "document.querySelector('.outcome code').textContent"));
    browser_press(browser, "Sign in");
    browser_expect(browser, ".standing", "22:00");

    browser_click(browser, "#players summary");
    browser_eval(browser, "window.confirm = () => true");
    browser_press(browser, "Replace the player");
    browser_expect(browser, "#players .outcome", "/invite/");
    browser_go(browser, "%s",
               browser_eval(browser, "document.querySelector('.outcome code').textContent"));
    browser_press(browser, "Take command");
    browser_expect(browser, ".state", "No orders sent yet");

    browser_press(browser, "GM");
    browser_click(browser, "#gms summary");
    submit(browser, "I also play: fog me until the end", "You are fogged");
    ck_assert_str_eq(browser_eval(browser, "document.querySelectorAll('.unit').length"), "0");
}
END_TEST

START_TEST(a_player_writes_a_letter_orders_ahead_and_is_ready)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_ask(club, 200, "PATCH seats/red-1", club->gm, "{'caretaker': true}");
    club_rule(club, "{'note': 'Mind the <bridge>', 'to': 'blue-1'}");
    g_autoptr(Browser) browser =
        sign_in(field_text(find_item(club->created, "seats", "id", "blue-1"), "invite_url"),
                "Take command", PHONE);
    browser_expect(browser, ".word", "Mind the <bridge>");
    browser_click(browser, "#letter summary");
    fill_in(browser, "#letter", "text", "Shall we treat?");
    browser_inspect(browser, "letter");
    submit(browser, "Send the letter", "on its way");
    browser_click(browser, "#away summary");
    fill_in(browser, "#away", "away|until", "4");
    submit(browser, "Note my absence", "noted");
    browser_expect(browser, "#away summary", "away from day 1 to day 4");

    browser_go(browser, "%s/c/%s/play?for=2", shared_daemon.url, club->slug);
    browser_type(browser, "#lines", "I: MOVE C2");
    browser_expect(browser, ".findings", "read well today");
    browser_press(browser, "Sign and send");
    browser_expect(browser, ".verdict", "Revision 1 is on file");
    browser_press(browser, "Headquarters");
    browser_expect(browser, ".findings", "Second Corps");
    browser_click(browser, "#ready");
    browser_press(browser, "Sign and send");
    browser_expect(browser, ".verdict", "Day 1 is over");
    club_resolve(club, 2);
    ck_assert_str_eq(club_unit_text(club, 2, "I", "square"), "C2");
    assert_contains(club_read(club, club->gm, "messages"), "Shall we treat?");
}
END_TEST

static const struct {
    const char *command;
    int status;
    const char *says;
} typed[] = {
    {"create typed two-armies deadline=21:30 timezone=Europe/Madrid", 0, "\n  invite_url: http"},
    {"set typed review=true weekdays=[\\\"mon\\\",\\\"thu\\\"]", 0, "weekdays: mon, thu\n"},
    {"seats typed", 0, "  state: awaited\n"},
    {"rulings typed", 0, "No ruling has been made.\n"},
    {"battles typed", 0, "battles: none\n"},
    {"rule typed unit=I set.supply=1", 1, "reason: this is missing"},
    {"rule typed reason=1809 unit=I set.supply=1", 0,
     "1. A ruling, made on day 1 by the operator\n  First Corps now has supply 1.\n  Reason: "
     "1809\n"},
    {"rule typed note='Good luck' to=all", 0, "2. A note from the GM to all, made"},
    {"rule typed reason=Ill seat=french-1 orders='I: MOVE Braunau'", 0, "\n  Warning: First Corps"},
    {"rule typed reason=Slip withdraw=1", 0, "This ruling is withdrawn"},
    {"rulings typed", 0, "1. A ruling, made on day 1 by the operator, and now void\n"},
    {"report typed preview", 0, "A PREVIEW"},
    {"resolve typed 1", 0, "hold: review\n"},
    {"publish typed 1", 0, "day: 2\nstatus: open\nnext_deadline: "},
    {"report typed 1 --json as=public", 0, "\"audience\":\"public\""},
    {"rollback typed to_day=1 reason=Again", 0, "day: 1\n"},
    {"add-gm typed name=Second", 0, "number: 2\n"},
    {"reissue typed 2", 0, "gm_url: http"},
    {"archive typed | " BUILD_ROOT "/etape verify -", 0, "All holds"},
    {"show nowhere", 1, "no campaign \"nowhere\""},
    {"seat typed", 2, "Usage: etape campaign seat C SEAT"},
    {"seats typed colour=red", 1, "takes no field"},
};

START_TEST(a_campaign_is_run_from_the_command_line)
{
    g_setenv("ETAPE_URL", shared_daemon.url, true);
    g_setenv("ETAPE_TOKEN", shared_daemon.operator_token, true);
    for (size_t i = 0; i < G_N_ELEMENTS(typed); i++) {
        g_autofree char *line =
            g_strconcat(BUILD_ROOT "/etape campaign ", typed[i].command, nullptr);
        g_auto(Ran) ran = RUN(nullptr, "sh", "-c", line);
        ck_assert_msg(ran.status == typed[i].status, "%s: %s", line, ran.err);
        assert_contains(ran.status ? ran.err : ran.out, typed[i].says);
        assert_lacks(ran.out, "posterity");
        assert_lacks(ran.out, "fleeting");
    }
}
END_TEST

Suite *suite_gm_browsing(void)
{
    Suite *suite = suite_create("gm-browsing");
    TCase *tests = suite_add_case(suite, "gm-browsing");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, a_gms_day_with_a_tabletop_battle);
    tcase_add_test(tests, the_operator_starts_a_campaign_and_its_gm_replaces_a_player);
    tcase_add_test(tests, a_player_writes_a_letter_orders_ahead_and_is_ready);
    tcase_add_test(tests, a_campaign_is_run_from_the_command_line);
    return suite;
}
