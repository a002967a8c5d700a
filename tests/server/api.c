/* Campaigns, seats, keys and reports, over HTTP. */
#include "tests/suites.h"
#include "tests/support/club.h"
#include "tests/support/game.h"

START_TEST(a_new_campaign_has_day_1_open)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const Answer *created =
        club_expect(club, 201, "POST /api/v1/campaigns", shared_daemon.operator_token,
                    "{\"slug\": \"madrid\", \"scenario\": \"jaen\", \"deadline\": \"21:30\", "
                    "\"timezone\": \"Europe/Madrid\"}");
    ck_assert_int_eq(json_array_size(json_object_get(created->json, "seats")), 6);
    assert_contains(field_text(created->json, "gm_url"), shared_daemon.url);
    const json_t *campaign =
        club_expect(club, 200, "GET /api/v1/campaigns/madrid", nullptr, nullptr)->json;
    ck_assert_int_eq(field_number(campaign, "day"), 1);
    ck_assert_str_eq(field_text(campaign, "status"), "open");
    ck_assert_int_eq(strlen(field_text(campaign, "dice_commitment")), 64);
    assert_contains(
        club_expect(club, 200, "GET /api/v1/campaigns/madrid/reports/0.txt", nullptr, nullptr)
            ->text,
        ", 21:30 CE");
    assert_contains(club_expect(club, 200, "GET /api/v1/campaigns", nullptr, nullptr)->text,
                    "\"madrid\"");
    assert_contains(club_expect(club, 200, "GET map", nullptr, nullptr)->text, "[\"A2\",\"Z2\"]");
}
END_TEST

static const struct {
    const char *body;
    long status;
    const char *cause;
} bad_campaigns[] = {
    {"", 400, "empty"},
    {"{\"slug\": \"bad\",\n\"scenario\": }", 400, "line 2"},
    {"{\"slug\": \"bad\", \"slug\": \"bad\"}", 400, "duplicate"},
    {"[]", 422, "an object"},
    {"{\"scenario\": \"jaen\"}", 422, "slug: this is missing"},
    {"{\"slug\": \"../bad\", \"scenario\": \"jaen\"}", 422, "small letters"},
    {"{\"slug\": \"bad\", \"scenario\": \"/etc/hostname\"}", 422,
     "jaen, reserve-armies, shobdon or two-armies"},
    {"{\"slug\": \"bad\", \"scenario\": 3}", 422, "an object"},
    {"{\"slug\": \"bad\", \"scenario\": {\"mapp\": 1}}", 422, "unknown field \"mapp\""},
    {"{\"slug\": \"bad\", \"scenario\": \"jaen\", \"deadline\": \"24:00\"}", 422, "deadline"},
    {"{\"slug\": \"bad\", \"scenario\": \"jaen\", \"timezone\": \"Mars/Olympus\"}", 422,
     "timezone"},
    {"{\"slug\": \"bad\", \"scenario\": \"jaen\", \"timezone\": \"/etc/localtime\"}", 422,
     "timezone"},
    {"{\"slug\": \"bad\", \"scenario\": \"jaen\", \"timzone\": \"UTC\"}", 422,
     "Did you mean \"timezone\""},
};

START_TEST(a_bad_campaign_is_refused_with_the_cause)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const Answer *answer = club_expect(club, bad_campaigns[_i].status, "POST /api/v1/campaigns",
                                       shared_daemon.operator_token, bad_campaigns[_i].body);
    assert_contains(answer->headers, "application/problem+json");
    ck_assert_int_eq(field_number(answer->json, "status"), bad_campaigns[_i].status);
    assert_contains(field_text(answer->json, "detail"), bad_campaigns[_i].cause);
    club_expect(club, 404, "GET /api/v1/campaigns/bad", nullptr, nullptr);
}
END_TEST

START_TEST(a_slug_is_not_taken_twice)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_expect(
        club, 409, "POST /api/v1/campaigns", shared_daemon.operator_token,
        arena_printf(club->arena, "{\"slug\": \"%s\", \"scenario\": \"jaen\"}", club->slug));
    ck_assert_str_eq(club_unit_text(club, 0, "X", "square"), "Z2");
}
END_TEST

enum { NOBODY, STRANGER, OTHER_CAMPAIGN, OTHER_SEAT, SEAT, GM, OPERATOR, CALLERS };

static const struct {
    const char *request, *body;
    long statuses[CALLERS];
} permissions[] = {
    {"POST /api/v1/campaigns", "{}", {401, 403, 403, 403, 403, 403, 422}},
    {"GET", nullptr, {200, 401, 403, 200, 200, 200, 200}},
    {"PATCH", "{}", {401, 401, 403, 403, 403, 200, 200}},
    {"GET seats/blue-1", nullptr, {401, 401, 403, 403, 200, 200, 200}},
    {"PATCH seats/blue-1", "{}", {401, 401, 403, 403, 403, 200, 200}},
    {"POST seats/blue-1/replace", "", {401, 401, 403, 403, 403, 200, 200}},
    {"POST seats/blue-1/keys", "no key", {401, 401, 403, 403, 422, 403, 403}},
    {"DELETE seats/blue-1/keys/0", nullptr, {401, 401, 403, 403, 404, 404, 404}},
    {"POST orders/check", "no sheet", {401, 401, 403, 422, 422, 403, 403}},
    {"GET orders/1", nullptr, {401, 401, 403, 404, 200, 403, 403}},
    {"POST days/1/resolve", "", {401, 401, 403, 403, 403, 200, 200}},
    {"GET reports/0.json", nullptr, {200, 401, 403, 200, 200, 200, 200}},
};

START_TEST(each_caller_may_do_only_its_own)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    g_autoptr(Club) other = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    club_send(club, "blue-1", 1, 1, "I: HOLD");
    const char *tokens[CALLERS] = {nullptr,
                                   "nonsense",
                                   other->gm,
                                   club_token(club, "red-1"),
                                   club_token(club, "blue-1"),
                                   club->gm,
                                   shared_daemon.operator_token};
    for (int caller = 0; caller < CALLERS; caller++)
        club_expect(club, permissions[_i].statuses[caller], permissions[_i].request, tokens[caller],
                    permissions[_i].body);
}
END_TEST

START_TEST(a_report_holds_only_what_its_reader_knows)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    club_send(club, "blue-1", 1, 1, "I: MOVE Sahagún\nII: MOVE Nowhere");
    club_resolve(club, 1);
    for (int text = 0; text < 2; text++) {
        const char *request = text ? "GET reports/1.txt" : "GET reports/1.json";
        const Answer *blue = club_expect(club, 200, request, club_token(club, "blue-1"), nullptr);
        const Answer *red = club_expect(club, 200, request, club_token(club, "red-1"), nullptr);
        const Answer *common = club_expect(club, 200, request, nullptr, nullptr);
        assert_contains(blue->headers, "Cache-Control: no-store");
        assert_contains(blue->text, "Nowhere");
        assert_lacks(blue->text, "Tenth");
        assert_contains(red->text, "Tenth");
        assert_lacks(red->text, "First");
        assert_lacks(red->text, "Nowhere");
        assert_lacks(common->text, "Corps");
    }
    club_expect(club, 404, "GET reports/2.json", club->gm, nullptr);
    club_expect(club, 403, "POST orders/check", club_token(club, "red-1"),
                club_sheet(club, "blue-1", 2, 1, ""));
}
END_TEST

START_TEST(at_the_end_everything_is_shown_and_the_seeds_match_their_commitments)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    const char *promised =
        field_text(club_expect(club, 200, "GET", nullptr, nullptr)->json, "dice_commitment");
    for (int day = 1; day <= 12; day++) {
        assert_lacks(club_expect(club, 200, "GET", club->gm, nullptr)->text, "seed");
        club_resolve(club, day);
    }
    const json_t *campaign = club_expect(club, 200, "GET", nullptr, nullptr)->json;
    ck_assert_str_eq(field_text(campaign, "status"), "finished");
    const char *seed =
        field_text(json_array_get(json_object_get(campaign, "dice_seeds"), 0), "seed");
    g_auto(Ran) hash = RUN(seed, "sh", "-c", "tr a-f A-F | basenc --base16 -d | sha256sum");
    assert_contains(hash.out, promised);
    assert_contains(club_expect(club, 200, "GET reports/1.json", nullptr, nullptr)->text,
                    "Tenth Corps");
    club_expect(club, 409, "POST days/13/resolve", club->gm, "");
    club_expect(club, 409, "PATCH", club->gm, "{\"status\": \"open\"}");
}
END_TEST

START_TEST(a_seats_details_change_together_or_not_at_all)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_expect(club, 200, "PATCH seats/blue-1", club->gm,
                "{\"name\": \"Blue'); DROP TABLE seats\", \"email\": \"blue@example.org\"}");
    club_expect(club, 422, "PATCH seats/blue-1", club->gm,
                "{\"name\": \"Other\", \"email\": \"a@b\\r\\nBcc: c@d\"}");
    club_expect(club, 404, "PATCH seats/green-1", club->gm, "{}");
    const json_t *seat = club_expect(club, 200, "GET seats/blue-1", club->gm, nullptr)->json;
    ck_assert_str_eq(field_text(seat, "name"), "Blue'); DROP TABLE seats");
    ck_assert_str_eq(field_text(seat, "email"), "blue@example.org");
    assert_lacks(club_expect(club, 200, "GET", nullptr, nullptr)->text, "example.org");
}
END_TEST

START_TEST(a_replaced_player_is_shut_out_and_the_newcomer_inherits_the_orders)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    ck_assert_int_eq(club_send(club, "blue-1", 1, 7, "I: MOVE P2")->status, 201);
    const char *token = field_text(
        club_expect(club, 200, "POST seats/blue-1/replace", club->gm, "")->json, "token");
    club_expect(club, 401, "GET reports/0.json", club_token(club, "blue-1"), nullptr);
    ck_assert_int_eq(club_send(club, "blue-1", 1, 8, "I: HOLD")->status, 403);
    assert_contains(club_expect(club, 200, "GET orders/1", token, nullptr)->text, "MOVE P2");

    SigningKey key = club_key("newcomer");
    g_autofree char *line = public_key_line(&key.public_key);
    club_expect(club, 201, "POST seats/blue-1/keys", token, line);
    club_expect(club, 201, "POST orders", nullptr,
                club_sign(club, "newcomer", club_sheet(club, "blue-1", 1, 1, "I: MOVE B2")));
    club_resolve(club, 1);
    ck_assert_str_eq(club_unit_text(club, 1, "I", "square"), "B2");
}
END_TEST

START_TEST(an_invitation_is_used_once_and_shuts_out_the_creator)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    const char *link = field_text(find_item(club->created, "seats", "id", "blue-1"), "invite_url");
    const char *accept =
        arena_printf(club->arena, "POST /api/v1/invitations%s", strrchr(link, '/'));
    club_expect(club, 401, "GET reports/0.json", strrchr(link, '/') + 1, nullptr);
    const char *token = field_text(club_expect(club, 200, accept, nullptr, "")->json, "token");
    club_expect(club, 410, accept, nullptr, "");
    club_expect(club, 401, "GET reports/0.json", club_token(club, "blue-1"), nullptr);
    ck_assert_int_eq(club_send(club, "blue-1", 1, 1, "I: HOLD")->status, 403);
    ck_assert_str_eq(
        field_text(club_expect(club, 200, "GET reports/0.json", token, nullptr)->json, "seat"),
        "blue-1");

    g_autofree char *log = daemon_log(&shared_daemon);
    g_autoptr(PGconn) sql = sql_connect(&shared_daemon);
    assert_lacks(log, token);
    ck_assert_int_eq(sql_run(sql, "SELECT count(*) FROM tokens WHERE hash = sha256('%s')", token),
                     1);
}
END_TEST

static const struct {
    const char *line, *cause;
} bad_keys[] = {
    {"ssh-rsa AAAAB3NzaC1yc2E=", "must start with ssh-ed25519"},
    {"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==", "damaged"},
    {"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA", "damaged"},
    {"-----BEGIN OPENSSH PRIVATE KEY-----\n", "private key"},
};

START_TEST(a_bad_key_is_refused_with_the_cause)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    assert_contains(club_expect(club, 422, "POST seats/blue-1/keys", club_token(club, "blue-1"),
                                bad_keys[_i].line)
                        ->text,
                    bad_keys[_i].cause);
}
END_TEST

START_TEST(a_revoked_key_stops_at_once)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_enrol(club, "blue-1");
    club_enrol(club, "blue-1");
    const json_t *keys = json_object_get(
        club_expect(club, 200, "GET seats/blue-1", club->gm, nullptr)->json, "keys");
    ck_assert_int_eq(json_array_size(keys), 1);
    club_expect(club, 200,
                arena_printf(club->arena, "DELETE seats/blue-1/keys/%d",
                             (int)field_number(json_array_get(keys, 0), "id")),
                club_token(club, "blue-1"), nullptr);
    ck_assert_int_eq(club_send(club, "blue-1", 1, 1, "I: HOLD")->status, 403);
}
END_TEST

START_TEST(odd_requests_get_plain_refusals)
{
    g_autoptr(Club) club = club_new(&shared_daemon, "long-road");
    club_expect(club, 404, "GET /nothing", nullptr, nullptr);
    club_expect(club, 404, "GET reports/-1.json", nullptr, nullptr);
    club_expect(club, 404, "GET reports/99999999999999999999.json", nullptr, nullptr);
    club_expect(club, 400, "GET reports/0.json%00x", nullptr, nullptr);
    club_expect(club, 400, "GET /api/v1/campaigns/%FF", nullptr, nullptr);
    assert_contains(club_expect(club, 405, "DELETE", club->gm, nullptr)->headers,
                    "Allow: GET, PATCH");
    club_expect(club, 422, "PATCH", club->gm, "{\"next_deadline\": \"2027-03-01T22:00:00\"}");
    club_expect(club, 409, "POST days/2/resolve", club->gm, "");
    ck_assert_int_eq(club_open_day(club), 1);
}
END_TEST

Suite *suite_api(void)
{
    Suite *suite = suite_create("api");
    TCase *tests = suite_add_case(suite, "api");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, a_new_campaign_has_day_1_open);
    tcase_add_loop_test(tests, a_bad_campaign_is_refused_with_the_cause, 0,
                        G_N_ELEMENTS(bad_campaigns));
    tcase_add_test(tests, a_slug_is_not_taken_twice);
    tcase_add_loop_test(tests, each_caller_may_do_only_its_own, 0, G_N_ELEMENTS(permissions));
    tcase_add_test(tests, a_report_holds_only_what_its_reader_knows);
    tcase_add_test(tests, at_the_end_everything_is_shown_and_the_seeds_match_their_commitments);
    tcase_add_test(tests, a_seats_details_change_together_or_not_at_all);
    tcase_add_test(tests, a_replaced_player_is_shut_out_and_the_newcomer_inherits_the_orders);
    tcase_add_test(tests, an_invitation_is_used_once_and_shuts_out_the_creator);
    tcase_add_loop_test(tests, a_bad_key_is_refused_with_the_cause, 0, G_N_ELEMENTS(bad_keys));
    tcase_add_test(tests, a_revoked_key_stops_at_once);
    tcase_add_test(tests, odd_requests_get_plain_refusals);
    return suite;
}
