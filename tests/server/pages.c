/* What keeps the web safe: headers, cookies, escaping, and who may see which page. */
#include "tests/suites.h"
#include "tests/support/club.h"
#include "tests/support/game.h"

#include <glib/gstdio.h>

static const Answer *fetch(Club *club, const char *method, const char *path,
                           const char *const *headers)
{
    Answer answer = http_request(method, arena_printf(club->arena, "%s%s", club->daemon->url, path),
                                 headers, g_str_equal(method, "POST") ? "" : nullptr);
    return arena_own(club->arena, ARENA_COPY(club->arena, &answer, 1),
                     (GDestroyNotify)answer_clear);
}
#define FETCH(club, method, path, ...)                                                             \
    fetch(club, method, path, (const char *const[]){__VA_ARGS__, nullptr})

static const char *page(Club *club, const char *rest)
{
    return arena_printf(club->arena, "/c/%s%s", club->slug, rest);
}

static const char *link_of(const Club *club, const char *seat)
{
    return strstr(seat ? field_text(find_item(club->created, "seats", "id", seat), "invite_url")
                       : field_text(club->created, "gm_url"),
                  "/invite/");
}

/* Accepts the invitation of a seat, or with nullptr the GM's, and returns the Cookie header to
 * send.
 */
static const char *sign_in(Club *club, const char *seat)
{
    const char *cookie =
        strstr(FETCH(club, "POST", link_of(club, seat), nullptr)->headers, "Cookie: ");
    return arena_printf(club->arena, "%.*s", (int)strcspn(cookie, ";"), cookie);
}

static void finish(Club *club)
{
    for (int day = 1; day <= 12; day++)
        club_resolve(club, day);
}

static const char *const pages[] = {"",        "/gazette/1", "/feed.atom", "/play",
                                    "/play/0", "/devices",   "/gm",        "/replay?day=1&as=blue"};

START_TEST(no_get_changes_anything_or_can_be_cached_or_framed)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *cookies = arena_printf(club->arena, "%s;%s", sign_in(club, "blue-1"),
                                       sign_in(club, nullptr) + strlen("Cookie:"));
    finish(club);
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    static const char rows[] =
        "SELECT hashtext((SELECT string_agg(t::text, '' ORDER BY hash) FROM tokens t) ||"
        " (SELECT string_agg(s::text, '' ORDER BY campaign, seat) FROM seats s) ||"
        " (SELECT string_agg(c::text, '' ORDER BY id) FROM campaigns c) || (SELECT count(*) FROM "
        "keys))";
    gint64 before = sql_run(sql, rows);
    for (size_t i = 0; i <= G_N_ELEMENTS(pages); i++) {
        const Answer *answer =
            FETCH(club, "GET",
                  i < G_N_ELEMENTS(pages) ? page(club, pages[i]) : link_of(club, "red-1"), cookies);
        ck_assert_msg(answer->status == 200, "%zu: %ld", i, answer->status);
        assert_contains(answer->headers, "Cache-Control: no-store");
        assert_contains(answer->headers, "default-src 'none'; script-src 'self'; style-src 'self'");
        assert_contains(answer->headers, "frame-ancestors 'none'");
        assert_contains(answer->headers, "Referrer-Policy: same-origin");
    }
    ck_assert_int_eq(FETCH(club, "GET", page(club, "/sign-out"), cookies)->status, 405);
    ck_assert_int_eq(sql_run(sql, rows), before);
}
END_TEST

START_TEST(a_cookie_is_http_only_and_on_https_secure)
{
    g_autofree char *database = daemon_database(&shared_daemon, "postgres");
    g_auto(Daemon) secure = {};
    DAEMON_START(&secure, "--database", database, "--public-url", "https://etape.example");
    g_autoptr(Club) plain = club_new(&shared_daemon, "long-road");
    g_autoptr(Club) club = club_new(&secure, "long-road");
    assert_contains(FETCH(plain, "POST", link_of(plain, "blue-1"), nullptr)->headers,
                    "; HttpOnly; SameSite=Lax\r\n");
    const char *headers =
        FETCH(club, "POST", link_of(club, "blue-1"), "Origin: https://etape.example")->headers;
    assert_contains(headers, "Set-Cookie: __Host-");
    assert_contains(headers, "; HttpOnly; SameSite=Lax; Secure");
}
END_TEST

static const char *const foreign[] = {"Origin: https://elsewhere.example", "Origin: null",
                                      "Origin: http://127.0.0.1:1", "Sec-Fetch-Site: cross-site",
                                      "Sec-Fetch-Site: same-site"};

START_TEST(a_request_from_another_site_is_refused)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *cookie = sign_in(club, "blue-1");
    const char *devices = arena_printf(club->arena, "/api/v1/campaigns/%s/devices", club->slug);
    ck_assert_int_eq(FETCH(club, "POST", page(club, "/sign-out"), cookie, foreign[_i])->status,
                     403);
    ck_assert_int_eq(FETCH(club, "POST", devices, cookie, foreign[_i])->status, 403);
    ck_assert_int_eq(FETCH(club, "POST", link_of(club, "red-1"), foreign[_i])->status, 403);
    ck_assert_int_eq(FETCH(club, "GET", page(club, "/play"), cookie, foreign[_i])->status, 200);
    ck_assert_int_eq(
        FETCH(club, "POST", page(club, "/sign-out"), cookie, "Sec-Fetch-Site: same-origin")->status,
        303);
    ck_assert_int_eq(FETCH(club, "GET", page(club, "/play"), cookie)->status, 401);
}
END_TEST

static void assert_well_formed(const char *xml)
{
    g_auto(Ran) lint = RUN(xml, "xmllint", "--noout", "--nonet", "-");
    ck_assert_msg(lint.status == 0, "%.500s", lint.err);
}

START_TEST(a_name_such_as_script_stays_text)
{
    static const char *const lists[] = {"sides", "seats", "units"};
    g_autoptr(json_t) name = json_string("<script>\"'&{{title}} ]]>\uFFFF\x01");
    json_t *scenario = game_scenario("long-road");
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        EACH_ITEM (item, scenario, lists[i])
            json_object_set(item, "name", name);
    json_object_set(scenario, "title", name);
    json_object_set(scenario, "description", name);
    json_object_set(find_item(scenario, "sides", "id", "blue"), "briefing", name);
    json_object_set(find_item(json_object_get(scenario, "map"), "towns", "name", "Sahagún"), "name",
                    name);
    g_autoptr(Club) club = club_from(&shared_daemon, scenario);
    club_enrol(club, "blue-1");
    club_send(club, "blue-1", 1, 1, "I: MOVE P2\n<script>: <script>");
    const char *cookies = arena_printf(club->arena, "%s;%s", sign_in(club, "blue-1"),
                                       sign_in(club, nullptr) + strlen("Cookie:"));
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
            assert_lacks(FETCH(club, "GET", page(club, pages[i]), cookies)->text, "<script>");
        if (round == 0)
            finish(club);
    }
    assert_contains(FETCH(club, "GET", page(club, "/play/1"), cookies)->text,
                    "you have no unit &quot;&lt;script&gt;");
    assert_lacks(FETCH(club, "GET", "/", nullptr)->text, "<script>");
    assert_lacks(FETCH(club, "GET", link_of(club, "red-1"), nullptr)->text, "<script>");
    assert_lacks(FETCH(club, "GET", "/c/%3Cscript%3E", nullptr)->text, "<script>");
    assert_lacks(club_expect(club, 200, "GET reports/5.html", club->gm, nullptr)->text, "<script>");
    const char *feed = FETCH(club, "GET", page(club, "/feed.atom"), nullptr)->text;
    const char *map = club_expect(club, 200, "GET reports/5.svg?as=blue", club->gm, nullptr)->text;
    assert_contains(feed, "enters &lt;script&gt;");
    assert_contains(map, "&lt;script&gt;");
    assert_well_formed(feed);
    assert_well_formed(map);
}
END_TEST

START_TEST(each_page_is_only_for_its_own_reader)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *seat = sign_in(club, "blue-1");
    const char *disguised =
        arena_printf(club->arena, "Cookie: etape-gm-%s%s", club->slug, strchr(seat, '='));
    assert_contains(FETCH(club, "GET", page(club, "/play"), nullptr)->text,
                    "Open your invitation in this browser");
    ck_assert_int_eq(FETCH(club, "GET", page(club, "/gm"), seat)->status, 401);
    ck_assert_int_eq(FETCH(club, "GET", page(club, "/gm"), disguised)->status, 403);

    ck_assert_int_eq(FETCH(club, "GET", page(club, "/replay"), seat)->status, 403);
    assert_lacks(FETCH(club, "GET", page(club, ""), seat)->text, "First Corps");
    club_expect(club, 403, "GET reports/0.svg?as=blue", nullptr, nullptr);
    club_expect(club, 403, "GET reports/0.html?as=gm", club_token(club, "red-1"), nullptr);
    club_expect(club, 403, "GET reports/0.json?as=blue", club_token(club, "red-1"), nullptr);
}
END_TEST

START_TEST(a_private_campaign_is_hidden_from_spectators_even_after_its_end)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *cookie = sign_in(club, "red-1");
    club_enrol(club, "blue-1");
    club_expect(club, 200, "PATCH", club->gm, "{\"private\": true}");
    ck_assert_int_eq(club_send(club, "blue-1", 1, 1, "I: HOLD")->status, 201);
    assert_lacks(club_send(club, "nobody", 1, 1, "")->text, "blue-1");
    finish(club);
    for (const char *const *rest =
             (const char *const[]){"", "/gazette/1", "/feed.atom", "/replay", nullptr};
         *rest; rest++) {
        ck_assert_int_eq(FETCH(club, "GET", page(club, *rest), nullptr)->status, 404);
        ck_assert_int_eq(FETCH(club, "GET", page(club, *rest), cookie)->status, 200);
    }
    club_expect(club, 404, "GET map", nullptr, nullptr);
    club_expect(club, 404, "GET reports/1.svg", nullptr, nullptr);
    assert_lacks(FETCH(club, "GET", "/", nullptr)->text, club->slug);
    assert_lacks(FETCH(club, "GET", "/api/v1/campaigns", nullptr)->text, club->slug);
}
END_TEST

START_TEST(a_devices_link_revokes_nothing_and_expires)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *token = club_token(club, "blue-1");
    const char *used = strstr(
        field_text(club_expect(club, 201, "POST devices", token, "")->json, "url"), "/invite/");
    const char *late = strstr(
        field_text(club_expect(club, 201, "POST devices", token, "")->json, "url"), "/invite/");
    club_expect(club, 401, "POST devices", nullptr, "");
    ck_assert_int_eq(FETCH(club, "POST", used, nullptr)->status, 303);
    club_expect(club, 200, "GET seats/blue-1", token, nullptr);
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    sql_run(sql, "UPDATE tokens SET expires_at = expires_at - interval '61 minutes'");
    const Answer *answer = FETCH(club, "POST", late, nullptr);
    ck_assert_int_eq(answer->status, 410);
    assert_contains(answer->text, "ask your GM");
}
END_TEST

START_TEST(a_spent_link_leads_on_only_for_a_browser_that_is_signed_in)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_expect(club, 200, "PATCH", club->gm, "{\"private\": true}");
    const char *cookie = sign_in(club, "blue-1");
    const char *link = link_of(club, "blue-1");
    for (const char *const *method = (const char *const[]){"GET", "POST", nullptr}; *method;
         method++) {
        const Answer *answer = FETCH(club, *method, link, cookie);
        ck_assert_int_eq(answer->status, 410);
        assert_contains(answer->text, "You are already signed in");
        assert_contains(answer->text, page(club, "/play"));
    }
    assert_contains(FETCH(club, "GET", link, sign_in(club, nullptr))->text, page(club, "/gm"));
    assert_contains(FETCH(club, "GET", link, nullptr)->text, "This link no longer works");

    club_expect(club, 200, "POST seats/blue-1/replace", club->gm, "");
    const char *shut_out = FETCH(club, "GET", link, cookie)->text;
    assert_contains(shut_out, "This link no longer works");
    assert_lacks(shut_out, club->slug);
}
END_TEST

START_TEST(an_allys_counters_are_told_from_ones_own)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    const char *map = club_read(club, club_token(club, "french-2"), "reports/0.svg");
    assert_contains(map, "class=\"unit large\" data-unit=\"V\"");
    assert_contains(map, "class=\"unit large allied\" data-unit=\"I\"");
    assert_contains(map, "paler if an ally");
    assert_lacks(club_read(club, club->gm, "reports/0.svg"), "allied");
    assert_lacks(club_read(club, club->gm, "reports/0.svg?as=french"), "an ally");
}
END_TEST

static const char *const books[] = {"napoleonic", "sector", "motorised", "evacuation", "scenarios"};

START_TEST(every_link_in_a_rule_book_leads_somewhere)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *book = arena_printf(club->arena, "/rules/%s", books[_i]);
    const char *text = FETCH(club, "GET", book, nullptr)->text;
    g_autoptr(GRegex) link = g_regex_new("<a href=\"(?!http)([^\"#]*)#?([^\"]*)\"", 0, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    ck_assert(g_regex_match(link, text, 0, &match));
    do {
        g_autofree char *path = g_match_info_fetch(match, 1);
        g_autofree char *anchor = g_match_info_fetch(match, 2);
        const Answer *answer = FETCH(club, "GET", *path ? path : book, nullptr);
        ck_assert_msg(answer->status == 200, "%s links to %s", book, path);
        if (*anchor)
            assert_contains(answer->text, arena_printf(club->arena, "id=\"%s\"", anchor));
    } while (g_match_info_next(match, nullptr));
}
END_TEST

/* Each campaign has these rulings made, and is then left alone for as many days as it lasts. */
static const struct {
    const char *scenario, *rulings[3], *says;
} endings[] = {
    {"jaen",
     {"'settings': {'days': 1}"},
     "France set out to hold Jaén, and does not. Failing that, it had to hold 6 of 9 named towns, "
     "and holds none of them."},
    {"jaen",
     {"'remove': 'mil-jaen'", "'town': 'Jaén', 'set': {'side': 'french'}",
      "'settings': {'days': 1}"},
     "France set out to hold Jaén, and does."},
    {"jaen",
     {"'side': 'french', 'set': {'reserve': 9}"},
     "It ends early, for the reserve of France is empty."},
    {"two-armies",
     {"'town': 'Dachau', 'set': {'side': 'austrian'}", "'settings': {'days': 1}"},
     "Austria holds the most towns."},
    {"two-armies",
     {"'remove': 'austrian/3'", "'town': 'Braunau', 'set': {'side': 'french'}"},
     "Austria has lost its main depot, Braunau."},
    {"two-armies",
     {"'unit': 'I', 'set': {'supply': 0, 'square': 'I4'}", "'settings': {'days': 1}"},
     "Austria is level on towns, and has had the lighter losses."},
    {"border-war",
     {"'town': 'Arlon', 'set': {'side': 'belmar'}"},
     "Arden has lost its capital, Arlon."},
    {"shobdon", {"'settings': {'days': 1}"}, "needed 20 points got away, and has 0."},
    {"jaen", {"'concede': 'spanish'"}, "France has won. Spain has conceded."},
    {"jaen", {"'end': true, 'winner': null"}, "drawn. The GM has ruled it so."},
};

START_TEST(the_last_gazette_says_why_the_campaign_was_won)
{
    g_autoptr(Club) club = club_new(&shared_daemon, endings[_i].scenario);
    for (size_t i = 0; i < G_N_ELEMENTS(endings[_i].rulings) && endings[_i].rulings[i]; i++)
        club_rule(club,
                  arena_printf(club->arena, "{'reason': 'Test', %s}", endings[_i].rulings[i]));
    if (club_open_day(club) == 1)
        club_resolve_with_set_dice(club, 1);
    const char *gazette = FETCH(club, "GET", page(club, ""), nullptr)->text;
    assert_contains(gazette, endings[_i].says);
    assert_lacks(gazette, "There is no word of a battle");
    assert_contains(FETCH(club, "GET", page(club, "/feed.atom"), nullptr)->text, endings[_i].says);
    assert_lacks(FETCH(club, "GET", page(club, "/gazette/0"), nullptr)->text, endings[_i].says);
}
END_TEST

START_TEST(a_club_can_replace_a_template)
{
    g_autofree char *folder = scratch_folder();
    g_autofree char *parts = g_build_filename(folder, "parts", nullptr);
    g_autofree char *foot = g_build_filename(parts, "foot.mustache", nullptr);
    ck_assert(g_mkdir(parts, 0755) == 0 &&
              g_file_set_contents(foot, "<p>Caf\xE9 on Tuesdays</p>", -1, nullptr));
    g_autofree char *database = daemon_database(&shared_daemon, "postgres");
    g_auto(Daemon) daemon = {};
    DAEMON_START(&daemon, "--database", database, "--templates", folder);
    g_auto(Answer) index = http_call("GET", daemon.url, nullptr, nullptr);
    assert_contains(index.text, "Café on Tuesdays");

    g_file_set_contents(foot, "{{#open}}", -1, nullptr);
    g_auto(Ran) broken = RUN(nullptr, (BUILD_ROOT "/etape"), "serve", "--templates", folder);
    assert_contains(broken.err, "Unclosed section \"open\"");
}
END_TEST

START_TEST(a_page_is_compressed_for_a_client_that_asks)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "jaen");
    const char *url = arena_printf(club->arena, "%s%s", shared_daemon.url, page(club, ""));
    g_auto(Ran) unpacked =
        RUN(nullptr, "sh", "-c", "curl -s --noproxy '*' -H 'Accept-Encoding: gzip' \"$0\" | gunzip",
            url);
    ck_assert_int_eq(unpacked.status, 0);
    ck_assert(g_str_equal(unpacked.out, FETCH(club, "GET", page(club, ""), nullptr)->text));
}
END_TEST

Suite *suite_pages(void)
{
    Suite *suite = suite_create("pages");
    TCase *tests = suite_add_case(suite, "pages");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, no_get_changes_anything_or_can_be_cached_or_framed);
    tcase_add_test(tests, a_cookie_is_http_only_and_on_https_secure);
    tcase_add_loop_test(tests, a_request_from_another_site_is_refused, 0, G_N_ELEMENTS(foreign));
    tcase_add_test(tests, a_name_such_as_script_stays_text);
    tcase_add_test(tests, each_page_is_only_for_its_own_reader);
    tcase_add_test(tests, a_private_campaign_is_hidden_from_spectators_even_after_its_end);
    tcase_add_test(tests, a_devices_link_revokes_nothing_and_expires);
    tcase_add_test(tests, a_spent_link_leads_on_only_for_a_browser_that_is_signed_in);
    tcase_add_test(tests, an_allys_counters_are_told_from_ones_own);
    tcase_add_loop_test(tests, every_link_in_a_rule_book_leads_somewhere, 0, G_N_ELEMENTS(books));
    tcase_add_loop_test(tests, the_last_gazette_says_why_the_campaign_was_won, 0,
                        G_N_ELEMENTS(endings));
    tcase_add_test(tests, a_club_can_replace_a_template);
    tcase_add_test(tests, a_page_is_compressed_for_a_client_that_asks);
    return suite;
}
