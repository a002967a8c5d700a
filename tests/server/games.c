/* The sector, motorised and evacuation games, played in a browser, by mail and through the API. */
#include "tests/suites.h"
#include "tests/support/browser.h"
#include "tests/support/game.h"
#include "tests/support/mailroom.h"

static Browser *take_seat(Club *club, const char *seat, Screen screen)
{
    Browser *browser = browser_open(screen);
    browser_go(browser, "%s",
               field_text(find_item(club->created, "seats", "id", seat), "invite_url"));
    browser_press(browser, "Take command");
    browser_expect(browser, ".state", "No orders sent yet");
    return browser;
}

static void hand_to_caretakers(Club *club, const char *except)
{
    EACH_ITEM (seat, club->created, "seats")
        if (!field_is(seat, "id", except))
            club_expect(club, 200,
                        arena_printf(club->arena, "PATCH seats/%s", field_text(seat, "id")),
                        club->gm, "{\"caretaker\": true}");
}

static void open_report(Browser *browser, const Club *club)
{
    browser_go(browser, "%s/c/%s/play", club->daemon->url, club->slug);
}

/* Sends the sheet, has the turn resolved, and opens its report. */
static void send_and_read(Browser *browser, Club *club, const char *picture)
{
    browser_inspect(browser, picture);
    browser_press(browser, "Sign and send");
    browser_expect(browser, ".verdict", "Revision 1 is on file.");
    club_resolve_with_set_dice(club, 1);
    open_report(browser, club);
    browser_expect(browser, ".dateline", "The end of turn 1");
}

/* Lets the caretakers play on to the thick of it. */
static void look_in_later(Browser *browser, Club *club, const char *picture)
{
    hand_to_caretakers(club, "");
    for (int day = 2; day <= 5; day++)
        club_resolve_with_set_dice(club, day);
    open_report(browser, club);
    browser_expect(browser, ".dateline", "The end of turn 5");
    browser_inspect(browser, picture);
}

START_TEST(a_brigade_is_ordered_and_warned_of_its_supply)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "border-war");
    g_autoptr(Browser) browser = take_seat(club, "arden-north", DESKTOP);
    browser_tap(browser, "E3");
    browser_tap(browser, "G2");
    browser_expect(browser, "#lines", "1T: MOVE G2\n");
    browser_expect(browser, ".findings", "1st Tanks will be out of supply at G2 after turn 1");
    browser_expect(browser, ".halt .note", "unsupplied");
    browser_press(browser, "1G");
    browser_press(browser, "Fire");
    browser_tap(browser, "F1");
    browser_expect(browser, "#lines", "1G: FIRE F1\n");
    send_and_read(browser, club, "sector-orders");
    browser_expect(browser, ".despatch dl", "found nothing at F1");
    browser_expect(browser, "[data-unit='1T']", "!");
    look_in_later(browser, club, "sector");
    browser_press(browser, "Rules");
    browser_expect(browser, "main", "The sector rule book");
}
END_TEST

START_TEST(a_battalion_is_ordered_and_its_platoons_follow)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "bridgehead");
    g_autoptr(Browser) browser = take_seat(club, "red-main", DESKTOP);
    browser_press(browser, "1T");
    browser_tap(browser, "G5");
    browser_click(browser, ".arguments [type=checkbox]");
    browser_expect(browser, "#lines", "1T: ATTACK Berezno CAPTURE\n");
    browser_press(browser, "3A");
    ck_assert_str_eq(
        browser_eval(browser,
                     "[...document.querySelectorAll('.verbs button')].map(b => b.textContent)"),
        "Move,Shell,Pivot,Hold,Fire,Ceasefire,Auto");
    browser_press(browser, "Shell");
    browser_tap(browser, "G5");
    browser_type(browser, ".arguments [type=number]", "7");
    browser_expect(browser, "#lines", "3A: SHELL Berezno FOR 7\n");
    send_and_read(browser, club, "motorised-orders");
    ck_assert_str_eq(club_unit_text(club, 1, "1T.5", "square"), "F5");
    browser_expect(browser, ".despatch dl", "spent a load of ammunition");
    browser_expect(browser, ".roll thead", "Ammo/Fuel");
    look_in_later(browser, club, "motorised");
}
END_TEST

START_TEST(a_truck_is_loaded_and_sent_off_from_a_phone)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "shobdon");
    g_autoptr(Browser) browser = take_seat(club, "court", PHONE);
    browser_press(browser, "CT1");
    browser_press(browser, "Load");
    browser_click(browser, ".arguments option[value=jeroboam]");
    browser_press(browser, "Then…");
    browser_tap(browser, "N6");
    browser_expect(browser, "#lines", "CT1: LOAD jeroboam THEN MOVE Airfield\n");
    browser_expect(browser, ".halt", "2");
    send_and_read(browser, club, "evacuation-orders");
    browser_expect(browser, ".despatch dl", "took up 2 jeroboams");
    look_in_later(browser, club, "evacuation");
}
END_TEST

static const struct {
    const char *scenario, *seat, *unit, *order, *square;
} replies[] = {
    {"border-war", "arden-north", "1T", "MOVE Averley", "F3"},
    {"bridgehead", "red-main", "2M", "MOVE D8", "D8"},
    {"shobdon", "court", "C2", "RUN G4", "G4"},
};

START_TEST(a_game_opens_with_a_reply_by_mail_and_is_played_to_a_winner)
{
    g_autoptr(Club) club = club_new(&shared_daemon, replies[_i].scenario);
    hand_to_caretakers(club, replies[_i].seat);
    Mail invitation =
        mail_invite(club, nullptr, replies[_i].seat,
                    arena_printf(club->arena, "%s@example.org", replies[_i].scenario));
    const char *body = arena_printf(club->arena, "\n%s: %s\nEND\n\n%s", replies[_i].unit,
                                    replies[_i].order, invitation.text);
    ck_assert_str_eq(mail_post(club, mail_answer(club, &invitation, body)), "filed");
    club_resolve_with_set_dice(club, 1);
    ck_assert_str_eq(club_unit_text(club, 1, replies[_i].unit, "square"), replies[_i].square);

    club_expect(club, 200, arena_printf(club->arena, "PATCH seats/%s", replies[_i].seat), club->gm,
                "{\"email\": null}");
    hand_to_caretakers(club, "");
    while (!field_is(club_expect(club, 200, "GET", nullptr, nullptr)->json, "status", "finished"))
        club_resolve_with_set_dice(club, club_open_day(club));
    assert_contains(club_expect(club, 200, "GET reports/latest.txt", club->gm, nullptr)->text,
                    "has won");
    assert_contains(club_expect(club, 200, "GET reports/latest.svg", nullptr, nullptr)->text,
                    "on turn ");
}
END_TEST

Suite *suite_games(void)
{
    Suite *suite = suite_create("games");
    TCase *tests = suite_add_case(suite, "games");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, a_brigade_is_ordered_and_warned_of_its_supply);
    tcase_add_test(tests, a_battalion_is_ordered_and_its_platoons_follow);
    tcase_add_test(tests, a_truck_is_loaded_and_sent_off_from_a_phone);
    tcase_add_loop_test(tests, a_game_opens_with_a_reply_by_mail_and_is_played_to_a_winner, 0,
                        G_N_ELEMENTS(replies));
    return suite;
}
