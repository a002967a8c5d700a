/* Players and spectators in a real browser, at the size of a desktop and of a phone. */
#include "tests/suites.h"
#include "tests/support/browser.h"
#include "tests/support/game.h"
#include "tests/support/mailroom.h"

static const char *invitation(const Club *club, const char *seat)
{
    return field_text(find_item(club->created, "seats", "id", seat), "invite_url");
}

static Browser *take_command(const Club *club, const char *seat, Screen screen)
{
    Browser *browser = browser_open(screen);
    browser_go(browser, "%s", invitation(club, seat));
    browser_inspect(browser, "invitation");
    browser_press(browser, "Take command");
    browser_expect(browser, ".state", "No orders sent yet");
    return browser;
}

static void reload(Browser *browser, const Club *club, const char *page)
{
    browser_go(browser, "%s/c/%s%s", club->daemon->url, club->slug, page);
}

static void leave_to_caretakers(Club *club, const char *except)
{
    EACH_ITEM (seat, club->created, "seats")
        if (!field_is(seat, "id", except))
            club_expect(club, 200,
                        arena_printf(club->arena, "PATCH seats/%s", field_text(seat, "id")),
                        club->gm, "{\"caretaker\": true}");
}

static void play_to_the_end(Club *club)
{
    while (!field_is(club_expect(club, 200, "GET", nullptr, nullptr)->json, "status", "finished"))
        club_resolve_with_set_dice(club, club_open_day(club));
}

START_TEST(a_player_accepts_plots_signs_sends_and_reads)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    leave_to_caretakers(club, "french-2");
    club_expect(club, 200, "PATCH", club->gm, "{\"next_deadline\": \"2999-01-02T22:00:00Z\"}");
    g_autoptr(Browser) browser = take_command(club, "french-2", _i);
    browser_expect(browser, ".standing time", "17:00");
    if (_i == PHONE) {
        ck_assert_str_eq(browser_eval(browser, "document.querySelector('svg.map')."
                                               "getBoundingClientRect().top < innerHeight * 2 / 3"),
                         "true");
        browser_press(browser, "Read the whole briefing");
    }
    browser_expect(browser, ".briefing", "On day 1");

    browser_tap(browser, "J5");
    browser_expect(browser, ".prompt", "Fifth Corps is at J5");
    browser_tap(browser, "H5");
    browser_expect(browser, "#lines", "V: ATTACK Jódar\n");
    browser_tap(browser, "I4");
    browser_tap(browser, "G4");
    browser_expect(browser, "#lines", "VI: MOVE G4\n");
    browser_expect(browser, ".halt", "1");
    browser_inspect(browser, "briefing");
    browser_press(browser, "Sign and send");
    browser_expect(browser, ".verdict", "Revision 1 is on file");
    browser_expect(browser, ".state", "Your orders are in");
    assert_contains(browser_eval(browser, "document.querySelector('.receipt pre').textContent"),
                    "BEGIN SSH SIGNATURE");

    club_resolve_with_set_dice(club, 1);
    ck_assert_str_eq(club_unit_text(club, 1, "V", "square"), "H5");
    reload(browser, club, "/play");
    browser_expect(browser, ".dateline", "The evening of day 1");
    browser_expect(browser, ".despatch dl", "advanced into Jódar");
    browser_expect(browser, ".state", "No orders sent yet");
    club_expect(club, 200, "PATCH seats/french-2", club->gm, "{\"caretaker\": true}");
    club_resolve_with_set_dice(club, 2);
    club_resolve_with_set_dice(club, 3);
    club_set_deadline(club, G_TIME_SPAN_DAY);
    reload(browser, club, "/play");
    browser_press(browser, "IV");
    browser_tap(browser, "B5");
    browser_expect(browser, ".findings", "Fourth Corps");
    browser_inspect(browser, "play");
    browser_press(browser, "Eve");
    browser_expect(browser, ".standing", "This is an earlier day");

    play_to_the_end(club);
    reload(browser, club, "/play");
    browser_expect(browser, ".standing", "has won");
}
END_TEST

START_TEST(a_route_shows_each_days_end_and_where_it_starves)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autoptr(Browser) browser = take_command(club, "blue-1", _i);
    browser_tap(browser, "A2");
    browser_tap(browser, "P2");
    browser_expect(browser, ".findings", "First Corps will start losing men on day 4, at M2");
    ck_assert_str_eq(
        browser_eval(
            browser,
            "[...document.querySelectorAll('.halt')].slice(0, 5).map(h => h.textContent + '@' +"
            " Math.floor(h.transform.baseVal[0].matrix.e / 40))"),
        "1@3,2@6,3@9,4starves@12,5@15");
    ck_assert_str_eq(browser_eval(browser, "document.querySelector('.route.chosen').points.length"),
                     "16");
    ck_assert_str_eq(browser_eval(browser, "document.querySelector('.reach').getBBox().width"),
                     "160");
    browser_inspect(browser, "route");

    browser_type(browser, "#lines", "II: MOVE Benavnte");
    browser_expect(browser, ".findings",
                   "Line 3: there is no town \"Benavnte\". Did you mean Benavente");
    reload(browser, club, "/play");
    browser_expect(browser, "#lines", "I: MOVE Sahagún\nII: AUTO\nII: MOVE Benavnte");
}
END_TEST

START_TEST(orders_are_given_without_their_syntax)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "reserve-armies");
    g_autoptr(Browser) browser = take_command(club, "allied-1", DESKTOP);
    browser_press(browser, "A-I");
    browser_tap(browser, "G5");
    browser_press(browser, "Add a stop");
    browser_tap(browser, "J5");
    browser_press(browser, "Attack");
    browser_click(browser, ".arguments [type=checkbox]");
    browser_press(browser, "Then…");
    browser_press(browser, "Depot");
    browser_press(browser, "Then…");
    browser_press(browser, "Resupply");
    browser_type(browser, ".arguments [type=number]", "2");
    browser_type(browser, ".arguments [type=text]", "Cañizal");
    browser_press(browser, "A-I");
    browser_press(browser, "Recce");
    browser_tap(browser, "H5");
    browser_press(browser, "A-III");
    browser_press(browser, "Halt");
    browser_press(browser, "Patrol");
    browser_type(browser, ".arguments [type=text]", "Ledesma, A5");
    browser_click(browser, "option[value='Ledesma depot']");
    browser_press(browser, "Send");
    browser_tap(browser, "D8");
    browser_click(browser, ".arguments [type=checkbox]");
    browser_inspect(browser, "composer");
    browser_click(browser, "option[value=band-toro]");
    browser_press(browser, "Raid");
    browser_tap(browser, "J2");
    browser_expect(browser, "#lines",
                   "A-I: RECCE H5\nA-I: ATTACK Salamanca, Cañizal NO GARRISON THEN DEPOT THEN "
                   "RESUPPLY 2 FROM Cañizal\n"
                   "A-II: AUTO\nA-III: PATROL Ledesma, A5\nA-III: HALT\nA-IV: AUTO\n");
    browser_expect(browser, "#lines",
                   "Ledesma depot: SEND 1 TO Tamames DAILY\nband-toro: RAID Toro\n");
    browser_press(browser, "Start again");
    browser_expect(browser, "#lines", "band-toro: AUTO\n");
    browser_press(browser, "Sign and send");
    browser_expect(browser, ".verdict", "Revision 1 is on file.");
}
END_TEST

START_TEST(taps_change_only_what_they_are_meant_to)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    g_autoptr(Browser) browser = take_command(club, "french-2", _i);
    browser_eval(browser, "document.querySelector('#lines').value = ''");
    browser_type(browser, "#lines", "IV: HOLD # rest\nV attack jodar\nVI: MOVE H4,\nG4");
    browser_tap(browser, "K4");
    browser_press(browser, "Halt");
    browser_press(browser, "VI");
    browser_press(browser, "Hold");
    browser_expect(browser, "#lines", "IV: HALT\n# rest\nV attack jodar\nVI: HOLD\n");

    browser_press(browser, "V");
    browser_press(browser, "Resupply");
    browser_tap(browser, "N5");
    browser_expect(browser, "#lines", "VI: HOLD\nV: RESUPPLY FROM Hellín\n");
    browser_press(browser, "Resupply");
    browser_eval(browser, "addEventListener('pointerdown', () => window.pressedAt = scrollY)");
    browser_eval(browser, "addEventListener('click', event => window.hit = "
                          "[!!event.target.closest('svg.map'), scrollY - pressedAt])");
    browser_tap(browser, "H5");
    browser_expect(browser, "#lines", "\nV: ATTACK Jódar\n");
    ck_assert_str_eq(browser_eval(browser, "window.hit"), "true,0");

    browser_press(browser, "Then…");
    browser_press(browser, "Resupply");
    browser_press(browser, "Hold");
    browser_expect(browser, "#lines", "\nV: ATTACK Jódar THEN HOLD\n");
    browser_press(browser, "Depot");
    browser_press(browser, "Garrison");
    browser_expect(browser, "#lines", "VI: HOLD\nV: ATTACK Jódar THEN GARRISON\n");

    browser_press(browser, "VI");
    browser_tap(browser, "I3");
    browser_expect(browser, ".prompt", "First Corps is an ally's (Army of the North)");
    browser_expect(browser, "#lines", "VI: HOLD\n");
    browser_tap(browser, "I3");
    browser_expect(browser, "#lines", "VI: MOVE I3\n");
    browser_press(browser, "Add a stop");
    browser_tap(browser, "H2");
    browser_expect(browser, "#lines", "VI: ATTACK I3, Úbeda\n");

    browser_click(browser, "option[value='Hellín depot']");
    for (int round = 0; round < 2; round++) {
        browser_press(browser, "Send");
        browser_tap(browser, "K5");
        browser_expect(browser, "#lines", "GARRISON\nHellín depot: SEND 1 TO Elche\n");
        assert_lacks(browser_eval(browser, "document.querySelector('#lines').value"), "HOLD");
        browser_press(browser, "Hold");
        browser_expect(browser, "#lines", "GARRISON\nHellín depot: HOLD\n");
    }

    browser_press(browser, "Sign and send");
    for (int visit = 0; visit < 2; visit++) {
        browser_expect(browser, ".verdict", "Revision 1 is on file, less 1 that could not be read");
        browser_expect(browser, ".state:not(.in)", "Orders sent, but 1 refused");
        reload(browser, club, "/play");
    }
}
END_TEST

START_TEST(a_draft_outlives_what_another_tab_does)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    g_autoptr(Browser) browser = take_command(club, "french-2", DESKTOP);
    browser_eval(browser, "window.other = open(location.href)");
    while (!g_str_equal(browser_eval(browser, "other.document.querySelector('.send')?.hidden"),
                        "false"))
        g_usleep(30'000);
    browser_tap(browser, "J5");
    browser_tap(browser, "H5");
    browser_expect(browser, "#lines", "V: ATTACK Jódar\n");
    browser_eval(browser, "other.document.querySelector('.subjects button').click()");
    browser_eval(browser, "other.document.querySelector('.send').click()");
    while (!strstr(browser_eval(browser, "other.document.querySelector('.verdict').textContent"),
                   "Revision 1"))
        g_usleep(30'000);
    assert_contains(browser_eval(browser, "Object.values(localStorage)"), "V: ATTACK Jódar");

    browser_press(browser, "Sign and send");
    browser_expect(browser, ".verdict", "and stands. Your draft is kept. Reload");
    reload(browser, club, "/play");
    browser_expect(browser, "#lines", "V: ATTACK Jódar\n");
    browser_expect(browser, ".state", "Changes not sent yet");
    browser_press(browser, "Drop the draft");
    browser_expect(browser, ".state", "Your orders are in");
}
END_TEST

START_TEST(two_players_pages_hold_nothing_of_each_others_hidden_units)
{
    static const char *const seats[] = {"blue-1", "red-1"};
    static const char *const secrets[][3] = {{"First Corps", "data-unit=\"I\"", "MOVE D2"},
                                             {"Tenth Corps", "data-unit=\"X\"", "MOVE W2"}};
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autoptr(Browser) blue = take_command(club, seats[0], DESKTOP);
    g_autoptr(Browser) red = take_command(club, seats[1], PHONE);
    Browser *browsers[] = {blue, red};
    for (int i = 0; i < 2; i++) {
        browser_tap(browsers[i], i ? "Z2" : "A2");
        browser_tap(browsers[i], i ? "W2" : "D2");
        browser_press(browsers[i], "Sign and send");
        browser_expect(browsers[i], ".verdict", "is on file");
    }
    club_resolve_with_set_dice(club, 1);
    for (int i = 0; i < 2; i++) {
        reload(browsers[i], club, "/play");
        const char *page = browser_eval(browsers[i], "document.documentElement.outerHTML");
        for (int secret = 0; secret < 3; secret++) {
            assert_contains(page, secrets[i][secret]);
            assert_lacks(page, secrets[!i][secret]);
        }
    }
}
END_TEST

START_TEST(a_second_device_joins_and_a_lost_key_is_replaced)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autoptr(Browser) laptop = take_command(club, "blue-1", DESKTOP);
    browser_press(laptop, "Sign and send");
    browser_expect(laptop, ".verdict", "Revision 1");
    browser_press(laptop, "Devices");
    browser_press(laptop, "Make a link");
    browser_expect(laptop, ".link", "/invite/");
    browser_inspect(laptop, "device");

    g_autoptr(Browser) phone = browser_open(PHONE);
    const char *link = browser_eval(laptop, "document.querySelector('.link').textContent");
    browser_go(phone, "%s", link);
    browser_press(phone, "Take command");
    browser_expect(phone, ".state", "Your orders are in");
    for (int revision = 2; revision <= 4; revision++) {
        if (revision == 4)
            browser_eval(phone, "indexedDB.deleteDatabase('etape')");
        reload(phone, club, "/play");
        browser_press(phone, "Sign and send");
        browser_expect(phone, ".verdict", arena_printf(club->arena, "Revision %d", revision));
    }
    ck_assert_int_eq(
        json_array_size(json_object_get(
            club_expect(club, 200, "GET seats/blue-1", club->gm, nullptr)->json, "keys")),
        3);
    browser_press(phone, "Devices");
    browser_inspect(phone, "devices");
    browser_press(phone, "Sign out all other devices");
    browser_expect(phone, ".keys", "None yet");
    reload(laptop, club, "/play");
    browser_expect(laptop, ".card", "You are not signed in");
    browser_go(laptop, "%s", link);
    browser_expect(laptop, ".card", "ask your GM for a new invitation");
    browser_inspect(laptop, "expired");
}
END_TEST

START_TEST(going_back_to_the_invitation_leads_on_to_the_headquarters)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    g_autoptr(Browser) browser = take_command(club, "french-2", PHONE);
    browser_eval(browser, "history.back()");
    browser_expect(browser, ".card h1", "You are already signed in");
    browser_inspect(browser, "signed-in");
    browser_press(browser, "Go on as Army of the Centre");
    browser_expect(browser, ".state", "No orders sent yet");
}
END_TEST

START_TEST(a_sheet_for_a_day_that_has_closed_says_so)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autoptr(Browser) browser = take_command(club, "blue-1", DESKTOP);
    club_resolve_with_set_dice(club, 1);
    browser_press(browser, "Sign and send");
    browser_expect(browser, ".verdict",
                   "Not sent. The sheet is for day 1, which is closed. Day 2 is open. Reload");
    browser_expect(browser, ".state", "No orders sent yet");

    club_expect(club, 200, "PATCH", club->gm, "{\"early\": \"ordered\"}");
    leave_to_caretakers(club, "blue-1");
    reload(browser, club, "/play");
    browser_press(browser, "Sign and send");
    browser_press(browser, "Day 2 is over: read the report.");
    browser_expect(browser, ".dateline", "The evening of day 2");
}
END_TEST

START_TEST(a_browser_that_cannot_sign_says_why)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    g_autoptr(Browser) plain = take_command(club, "spanish-1", DESKTOP_WITHOUT_SCRIPTS);
    browser_expect(plain, ".desk", "signed by JavaScript, which is off");
    club_resolve_with_set_dice(club, 1);
    reload(plain, club, "/play");
    browser_expect(plain, ".despatch", "First Spanish Corps");
    browser_expect(plain, ".standing time", "22:00 UTC");
    browser_inspect(plain, "no-scripts");

    g_autoptr(Browser) insecure = browser_open(PHONE);
    browser_go(insecure, "http://" INSECURE_HOST "%s", strrchr(invitation(club, "spanish-2"), ':'));
    browser_press(insecure, "Take command");
    browser_expect(insecure, "div.cannot-sign", "Ask your GM for the https:// address");
    browser_expect(insecure, ".send", "(not shown)");
}
END_TEST

START_TEST(a_large_map_pans_and_zooms_by_hand_and_by_keyboard)
{
    json_t *scenario = game_scenario("long-road");
    json_t *terrain = json_object_get(json_object_get(scenario, "map"), "terrain");
    g_autofree char *row = g_strnfill(120, '.');
    json_array_clear(terrain);
    for (int y = 0; y < 90; y++)
        json_array_append_new(terrain, json_string(row));
    g_autoptr(Club) club = club_from(&shared_daemon, scenario);
    g_autoptr(Browser) browser = take_command(club, "blue-1", _i);
    browser_press(browser, "I");
    browser_tap(browser, "AD22");
    browser_expect(browser, "#lines", "I: MOVE AD22");
    const char *panned =
        browser_eval(browser, "document.querySelector('svg.map').viewBox.baseVal.x");
    browser_type(browser, "svg.map", "\uE014"); /* the right arrow */
    ck_assert_str_eq(
        browser_eval(browser,
                     "Math.round(document.querySelector('svg.map').viewBox.baseVal.x - %s)",
                     panned),
        "40");
    browser_press(browser, "Whole map");
    ck_assert_str_eq(
        browser_eval(browser, "document.querySelector('svg.map').getAttribute('viewBox')"),
        "-20 -20 4840 3640");
}
END_TEST

START_TEST(a_spectator_follows_the_gazette_and_then_the_replay)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    leave_to_caretakers(club, "");
    club_resolve_with_set_dice(club, 1);
    g_autoptr(Browser) browser = browser_open(_i);
    browser_go(browser, "%s", shared_daemon.url);
    browser_inspect(browser, "index");
    browser_click(browser, arena_printf(club->arena, "a[href='/c/%s']", club->slug));
    browser_expect(browser, ".story", "Jódar and Huelma, lately held by Spain.");
    ck_assert_str_eq(
        browser_eval(browser, "document.querySelectorAll('.unit, .contact, .depot').length"), "0");
    browser_inspect(browser, "gazette");
    browser_press(browser, "Rules");
    browser_expect(browser, "#supply", "SUPPLY");
    browser_inspect(browser, "rules");

    play_to_the_end(club);
    reload(browser, club, "");
    browser_press(browser, "Replay");
    browser_type(browser, "[name=day]", "\uE014\uE014");
    browser_expect(browser, ".dateline", "The evening of day 2");
    browser_expect(browser, ".despatch", "First Spanish Corps");
    browser_inspect(browser, "replay");
    browser_click(browser, "[value=french]");
    browser_expect(browser, "h1", "What France knew");
    assert_lacks(browser_eval(browser, "document.body.innerHTML"), "First Spanish Corps");
    ck_assert_str_eq(browser_eval(browser, "document.querySelectorAll('.fog').length"), "1");
}
END_TEST

START_TEST(the_pages_armour_is_taken_by_mail)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    g_autoptr(Browser) browser = take_command(club, "french-2", DESKTOP);
    browser_tap(browser, "J5");
    browser_tap(browser, "H5");
    browser_expect(browser, "#lines", "V: ATTACK Jódar\n");
    browser_click(browser, ".by-mail summary");
    browser_press(browser, "Sign it for pasting");
    browser_expect(browser, ".by-mail pre", "END ETAPE ORDERS");
    const char *armour =
        browser_eval(browser, "document.querySelector('.by-mail pre').textContent");
    Mail any = {.to = "anyone@example.org", .subject = "Orders", .reply_to = "etape@localhost"};
    const char *body = arena_printf(club->arena, "\n%s", armour);
    ck_assert_str_eq(mail_post(club, mail_answer(club, &any, body)), "filed");
    reload(browser, club, "/play");
    browser_expect(browser, ".state", "Your orders are in");
}
END_TEST

START_TEST(a_gm_reads_mail_that_could_not_be_used)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    Mail mail = mail_invite(club, nullptr, "blue-1", "blue@example.org");
    mail_post(club, mail_answer(club, &mail, "\nMarch on <b>Burgos</b>!\n"));
    g_autoptr(Browser) browser = browser_open(DESKTOP);
    browser_go(browser, "%s", field_text(club->created, "gm_url"));
    browser_press(browser, "Sign in");
    browser_expect(browser, ".post summary", "blue-1");
    browser_click(browser, ".post summary");
    browser_expect(browser, ".post pre", "March on <b>Burgos</b>!");
}
END_TEST

START_TEST(a_gm_makes_the_campaign_private)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "two-armies");
    g_autoptr(Browser) browser = browser_open(DESKTOP);
    browser_go(browser, "%s", field_text(club->created, "gm_url"));
    browser_press(browser, "Sign in");
    browser_expect(browser, ".despatch", "First Austrian Corps");
    browser_inspect(browser, "gm");
    browser_click(browser, "#publicity summary");
    browser_press(browser, "Make it private");
    browser_expect(browser, ".flash", "Done.");
    club_expect(club, 404, "GET", nullptr, nullptr);
    browser_press(browser, "Gazette");
    browser_expect(browser, "h1", "The armies take the field");
}
END_TEST

Suite *suite_browsing(void)
{
    Suite *suite = suite_create("browsing");
    TCase *tests = suite_add_case(suite, "browsing");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_loop_test(tests, a_player_accepts_plots_signs_sends_and_reads, DESKTOP, PHONE + 1);
    tcase_add_loop_test(tests, a_route_shows_each_days_end_and_where_it_starves, DESKTOP,
                        PHONE + 1);
    tcase_add_test(tests, orders_are_given_without_their_syntax);
    tcase_add_loop_test(tests, taps_change_only_what_they_are_meant_to, DESKTOP, PHONE + 1);
    tcase_add_test(tests, a_draft_outlives_what_another_tab_does);
    tcase_add_test(tests, two_players_pages_hold_nothing_of_each_others_hidden_units);
    tcase_add_test(tests, a_second_device_joins_and_a_lost_key_is_replaced);
    tcase_add_test(tests, going_back_to_the_invitation_leads_on_to_the_headquarters);
    tcase_add_test(tests, a_sheet_for_a_day_that_has_closed_says_so);
    tcase_add_test(tests, a_browser_that_cannot_sign_says_why);
    tcase_add_loop_test(tests, a_large_map_pans_and_zooms_by_hand_and_by_keyboard, DESKTOP,
                        PHONE + 1);
    tcase_add_loop_test(tests, a_spectator_follows_the_gazette_and_then_the_replay, DESKTOP,
                        PHONE + 1);
    tcase_add_test(tests, the_pages_armour_is_taken_by_mail);
    tcase_add_test(tests, a_gm_reads_mail_that_could_not_be_used);
    tcase_add_test(tests, a_gm_makes_the_campaign_private);
    return suite;
}
