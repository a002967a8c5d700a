/* The archive, `etape verify`, and importing a campaign on another server. */
#include "server/base/embedded.h"
#include "server/record/statement.h"
#include "tests/suites.h"
#include "tests/support/club.h"
#include "tests/support/forgery.h"
#include "tests/support/game.h"

#define ETAPE (BUILD_ROOT "/etape")

/* Its records are the opening, days 1 and 2, a rollback, days 2 and 3, and the export. */
static Club *eventful_campaign(void)
{
    json_t *scenario = game_scenario("long-road");
    json_object_set_new(scenario, "settings", json_pack("{sb}", "main_depot_wins", false));
    Club *club = club_from(&shared_daemon, scenario);
    club_enrol(club, "blue-1");
    club_ask(club, 200, "PATCH seats/red-1", club->gm,
             "{'email': 'red@example.org', 'caretaker': true}");
    club_rule(club, "{'reason': 'A forced march', 'unit': 'X', 'set': {'square': 'C2'}}");
    club_rule(club, "{'reason': 'By phone', 'seat': 'red-1', 'orders': 'X: HOLD'}");
    club_send(club, "blue-1", 1, 1,
              "I: ATTACK C2\nII: MOVE Sahag\xFAn\nLETTER TO red-1\nYield!\nEND LETTER");
    club_send(club, "blue-1", 2, 1, "II: MOVE M2");
    club_resolve(club, 1);
    club_resolve(club, 2);
    club_rule(club, "{'reason': 'Void', 'settings': {'step_men': 300}}");
    club_ask(club, 200, "POST rollback", club->gm, "{'to_day': 2, 'reason': 'A slip'}");
    club_rule(club, "{'reason': 'Mistaken', 'remove': 'II'}");
    club_rule(club, "{'reason': 'Undone', 'withdraw': 4}");
    club_resolve(club, 2);
    club_resolve(club, 3);
    club_rule(club, "{'reason': 'Forage', 'unit': 'II', 'set': {'supply': 4.0}}");
    club_send(club, "blue-1", 4, 1, "II: MOVE N2");
    return club;
}

static json_t *fetch_archive(Club *club)
{
    return json_loads(club_read(club, club->gm, "archive"), 0, nullptr);
}

static Ran verify(const json_t *archive)
{
    g_autofree char *text = json_dumps(archive, JSON_SORT_KEYS | JSON_ENSURE_ASCII);
    return RUN(text, ETAPE, "verify", "-");
}

static void assert_verifies(Club *club)
{
    g_autoptr(json_t) archive = fetch_archive(club);
    g_auto(Ran) ran = verify(archive);
    ck_assert_msg(ran.status == 0, "%s", ran.err);
}

/* A path such as "records/1/sheets/0". */
static json_t *at(json_t *json, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    for (char **step = steps; *step; step++)
        json = json_is_array(json) ? json_array_get(json, g_ascii_strtoull(*step, nullptr, 10))
                                   : json_object_get(json, *step);
    ck_assert_msg(json, "there is no %s", path);
    return json;
}

START_TEST(an_honest_archive_verifies_and_holds_no_secrets_of_access)
{
    g_autoptr(Club) club = eventful_campaign();
    const char *archive = club_read(club, club->gm, "archive");
    const char *hash = field_text(
        club_ask(club, 200, "GET reports/3.json", club_token(club, "blue-1"), nullptr), "record");
    assert_contains(club_read(club, club_token(club, "blue-1"), "reports/3.txt"), hash);
    g_auto(Ran) ran = RUN(archive, ETAPE, "verify", "--record", hash, "-");
    ck_assert_msg(ran.status == 0, "%s", ran.err);
    assert_contains(ran.out, "Days replayed: 4.");
    assert_contains(ran.out, "Rulings: 6. Days opened again: 1.");
    g_auto(Ran) other =
        RUN(archive, ETAPE, "verify", "--record",
            field_text(club_ask(club, 200, "GET", nullptr, nullptr), "dice_commitment"), "-");
    assert_contains(other.err, "rewritten");

    assert_lacks(archive, "@");
    assert_lacks(archive, club->gm);
    assert_lacks(archive, club_token(club, "blue-1"));
    g_autoptr(json_t) parsed = fetch_archive(club);
    ck_assert_ptr_null(json_object_get(at(parsed, "records/6"), "seed"));
    json_object_set_new(at(parsed, "records/6/entries/0/changes/set"), "supply", json_integer(4));
    g_auto(Ran) reformatted = verify(parsed);
    ck_assert_msg(reformatted.status == 0, "%s", reformatted.err);
}
END_TEST

static const struct {
    const char *path, *field, *value, *finding;
} alterations[] = {
    {"records/1/sheets/2", "text", "\"CAMPAIGN x\"",
     "Record 1 (day 1): the sheet of seat blue-1 for day 2, revision 1, does not match its "
     "player's"},
    {"records/1/sheets/0", "text", "\"X: HALT\"",
     "seat red-1 for day 1, revision 1, is not as the server signed it"},
    {"records/1/sheets/1", "received_at", "\"2027-01-01T00:00:00Z\"",
     "is not as the server signed it"},
    {"records/1/rolls/0", "die", "7",
     "Record 1 (day 1): the roll for \"battle C2 blue 1\" is given as 7"},
    {"records/1", "rolls", "[]", "list of rolls"},
    {"records/1/entries/2/changes/set", "square", "\"D2\"",
     "Record 1 (day 1): ruling 1 is not as it was signed"},
    {"records/3/entries/1", "reason", "\"Another\"", "Record 3 (rollback, day 2): its entry 2"},
    {"records/6/entries/0", "reason", "\"Another\"", "ruling 6 is not"},
    {"records/4", "entries", "[]", "it has 0 entries"},
    {"records/4", "sheets", "[]", "it has 0 sheets"},
    {"records/2", "seed", "\"0000000000000000000000000000000000000000000000000000000000000000\"",
     "Record 2 (day 2): the seed is not"},
    {"records/5", "world", "\"AAAA\"", "the position is not"},
    {"records/5", "signed", "\"{}\"", "Record 5: the server's signature"},
    {"records/5", "extra", "1", "unknown field"},
    {"scenario", "days", "13", "the scenario is not"},
    {"", "campaign", "\"other\"", "\"campaign\" is not"},
    {"", "format", "2", "only archives of format 1"},
};

START_TEST(one_altered_thing_fails_it_and_is_named)
{
    g_autoptr(Club) club = eventful_campaign();
    g_autoptr(json_t) honest = fetch_archive(club);
    for (size_t i = 0; i < G_N_ELEMENTS(alterations); i++) {
        g_autoptr(json_t) archive = json_deep_copy(honest);
        json_object_set_new(at(archive, alterations[i].path), alterations[i].field,
                            json_loads(alterations[i].value, JSON_DECODE_ANY, nullptr));
        g_auto(Ran) ran = verify(archive);
        assert_contains(ran.err, alterations[i].finding);
        ck_assert_int_eq(ran.status, 1);
    }
    for (size_t i = 0; i < json_array_size(at(honest, "records")); i++) {
        g_autoptr(json_t) archive = json_deep_copy(honest);
        json_array_remove(at(archive, "records"), i);
        g_auto(Ran) ran = verify(archive);
        ck_assert_int_eq(ran.status, 1);
    }
}
END_TEST

static const struct {
    const char *path, *field, *value, *finding;
} forgeries[] = {
    {"records/1/entries/2/changes/set", "square", "\"T2\"",
     "Record 1 (day 1): played again, it leaves"},
    {"records/1/entries/1", "epoch", "2", "a key that the seat had not enrolled"},
    {"records/1/sheets/2", "day", "3", "has the header of another sheet"},
    {"records/4/entries/1", "withdraws", "3", "Record 4 (day 2): played again"},
};

START_TEST(a_forgery_that_is_signed_again_is_still_found)
{
    g_autoptr(Club) club = eventful_campaign();
    for (size_t i = 0; i < G_N_ELEMENTS(forgeries); i++) {
        g_autoptr(json_t) archive = fetch_archive(club);
        json_object_set_new(at(archive, forgeries[i].path), forgeries[i].field,
                            json_loads(forgeries[i].value, JSON_DECODE_ANY, nullptr));
        forgery_sign_again(archive, 0);
        g_auto(Ran) ran = verify(archive);
        assert_contains(ran.err, forgeries[i].finding);
    }
}
END_TEST

START_TEST(an_archive_of_other_rules_is_not_called_forged)
{
    g_autoptr(Club) club = eventful_campaign();
    g_autoptr(json_t) archive = fetch_archive(club);
    json_object_set_new(at(archive, forgeries[0].path), "square", json_string("T2"));
    forgery_sign_again(archive, 99);
    g_auto(Ran) ran = verify(archive);
    ck_assert_int_eq(ran.status, 3);
    assert_contains(ran.err, "nothing suggests forgery");
    assert_contains(ran.err, "version 99 of the napoleonic rules");
    g_autofree char *text = json_dumps(archive, 0);
    assert_contains(club_expect(club, 422, "POST /api/v1/archives?slug=newer",
                                shared_daemon.operator_token, text)
                        ->text,
                    "Upgrade");
}
END_TEST

static Club *import_on(const Daemon *daemon, Club *old)
{
    Club *club = ARENA_COPY(old->arena, old, 1);
    arena_ref(club->arena);
    club->daemon = daemon;
    g_autofree char *token = g_strconcat("--token-file=", daemon->data, "/admin.token", nullptr);
    g_auto(Ran) ran = RUN(club_read(old, old->gm, "archive"), ETAPE, "campaign", "import", "-",
                          "--json", "--url", daemon->url, token);
    ck_assert_msg(ran.status == 0, "%s", ran.err);
    club->created =
        arena_own(club->arena, json_loads(ran.out, 0, nullptr), (GDestroyNotify)json_delete);
    club->gm = field_text(club->created, "gm_token");
    return club;
}

START_TEST(an_imported_campaign_is_whole_and_play_goes_on)
{
    g_auto(Daemon) elsewhere = {};
    DAEMON_START(&elsewhere, nullptr);
    g_autoptr(Club) old = eventful_campaign();
    g_autoptr(Club) club = import_on(&elsewhere, old);
    for (int day = 0; day <= 2; day++)
        for (const char *const *seat = (const char *const[]){"blue-1", "red-1", nullptr}; *seat;
             seat++)
            ck_assert_str_eq(club_read(club, club_token(club, *seat), "reports/%d.txt", day),
                             club_read(old, club_token(old, *seat), "reports/%d.txt", day));
    ck_assert_str_eq(club_read(club, club->gm, "rulings"), club_read(old, old->gm, "rulings"));
    const json_t *before = club_ask(old, 200, "GET", nullptr, nullptr);
    const json_t *after = club_ask(club, 200, "GET", nullptr, nullptr);
    ck_assert_str_ne(field_text(after, "dice_commitment"), field_text(before, "dice_commitment"));
    ck_assert_str_ne(field_text(after, "server_key"), field_text(before, "server_key"));
    ck_assert_int_eq(club_send(club, "blue-1", 4, 2, "II: HOLD")->status, 403);
    assert_contains(club_read(club, club_token(club, "blue-1"), "orders/4"), "II: MOVE N2");
    assert_contains(club_read(club, nullptr, "messages"), "has moved");
    club_expect(club, 409, "POST /api/v1/archives", elsewhere.operator_token,
                club_read(old, old->gm, "archive"));

    club_enrol(club, "blue-1");
    ck_assert_int_eq(club_send(club, "blue-1", 4, 1, "II: HOLD")->status, 201);
    club_resolve(club, 4);
    club_ask(club, 200, "POST rollback", club->gm, "{'to_day': 3, 'reason': 'Across the move'}");
    club_resolve(club, 3);
    club_rule(club, "{'reason': 'Time', 'end': true, 'winner': 'blue'}");
    assert_verifies(club);

    const char *finished = club_read(club, nullptr, "archive");
    club_expect(club, 201, "POST /api/v1/archives?slug=again", elsewhere.operator_token, finished);
    club->slug = "again";
    club->gm = nullptr;
    ck_assert_str_eq(field_text(club_ask(club, 200, "GET", nullptr, nullptr), "winner"), "blue");
    assert_verifies(club);
}
END_TEST

START_TEST(a_campaign_of_every_built_in_scenario_verifies)
{
    g_auto(GStrv) files = embedded_list("rules/scenarios");
    for (char **file = files; *file; file++) {
        *strrchr(*file, '.') = '\0';
        g_autoptr(Club) club = club_new(&shared_daemon, *file);
        EACH_ITEM (seat, club->created, "seats")
            club_ask(club, 200, arena_printf(club->arena, "PATCH seats/%s", field_text(seat, "id")),
                     club->gm, "{'caretaker': true}");
        club_resolve(club, 1);
        const char *unit = field_text(
            at((json_t *)club_ask(club, 200, "GET reports/1.json", club->gm, nullptr), "units/0"),
            "id");
        club_rule(club,
                  arena_printf(club->arena,
                               "{'reason': 'r', 'unit': '%s', 'set': {'name': 'Renamed'}}", unit));
        while (field_is(club_ask(club, 200, "GET", nullptr, nullptr), "status", "open"))
            club_resolve(club, club_open_day(club));
        assert_verifies(club);
    }
}
END_TEST

Suite *suite_proof(void)
{
    Suite *suite = suite_create("proof");
    TCase *tests = suite_add_case(suite, "proof");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, an_honest_archive_verifies_and_holds_no_secrets_of_access);
    tcase_add_test(tests, one_altered_thing_fails_it_and_is_named);
    tcase_add_test(tests, a_forgery_that_is_signed_again_is_still_found);
    tcase_add_test(tests, an_archive_of_other_rules_is_not_called_forged);
    tcase_add_test(tests, an_imported_campaign_is_whole_and_play_goes_on);
    tcase_add_test(tests, a_campaign_of_every_built_in_scenario_verifies);
    return suite;
}
