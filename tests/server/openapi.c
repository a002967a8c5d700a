/* The OpenAPI document, held against the routes and against a real call of every operation. */
#include "server/http/routes.h"
#include "tests/suites.h"
#include "tests/support/mailroom.h"

typedef struct {
    Club *club;
    json_t *document;
    json_t *untried; /* by operationId, {"method", "path", "operation"} */
    json_t *samples; /* for conforms.py */
} Trial;

static Trial trial_start(void)
{
    Trial trial = {club_new(&shared_daemon, "long-road"), nullptr, json_object(), json_array()};
    trial.document =
        club_expect(trial.club, 200, "GET " API "/openapi.json", nullptr, nullptr)->json;
    const char *path = nullptr;
    const char *method = nullptr;
    json_t *item = nullptr;
    json_t *operation = nullptr;
    json_object_foreach (json_object_get(trial.document, "paths"), path, item)
        json_object_foreach (item, method, operation) {
            g_autofree char *upper = g_ascii_strup(method, -1);
            if (json_is_object(operation))
                json_object_set_new(
                    trial.untried, field_text(operation, "operationId"),
                    json_pack("{ss ss sO}", "method", upper, "path", path, "operation", operation));
        }
    return trial;
}

static void trial_clear(Trial *trial)
{
    json_decref(trial->untried);
    json_decref(trial->samples);
    club_free(trial->club);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

/* As "METHOD path", with the path's parameters filled from `values` in turn. */
static char *request_of(const json_t *entry, const char *const *values)
{
    g_auto(GStrv) parts = g_regex_split_simple("{\\w+}", field_text(entry, "path"), 0, 0);
    GString *request = g_string_new(nullptr);
    g_string_printf(request, "%s %s", field_text(entry, "method"), parts[0]);
    for (int i = 0; i < PATH_ARGUMENTS_MAX && parts[i + 1]; i++)
        g_string_append_printf(request, "%s%s", values[i], parts[i + 1]);
    return g_string_free(request, false);
}

START_TEST(the_document_has_every_route_of_the_api_and_no_other)
{
    g_auto(Trial) trial = trial_start();
    g_autoptr(json_t) described = json_object();
    const char *name = nullptr;
    json_t *entry = nullptr;
    json_object_foreach (trial.untried, name, entry) {
        g_autofree char *request = request_of(entry, (const char *[]){"*", "*", "*"});
        json_object_set_new(described, request, json_true());
    }
    for (const HttpRoute *const *table = route_tables; *table; table++) {
        for (const HttpRoute *route = *table; route->method; route++) {
            g_autofree char *request = g_strconcat(route->method, " ", route->pattern, nullptr);
            ck_assert_msg(json_object_del(described, request) == 0 ||
                              !g_str_has_prefix(route->pattern, API),
                          "%s is not in templates/schemas/openapi.json", request);
        }
    }
    ck_assert_msg(json_object_size(described) == 0, "%s is not a route",
                  json_object_iter_key(json_object_iter(described)));
}
END_TEST

/* `described` is a request body or a response. */
static void add_sample(Trial *trial, const char *name, const json_t *described, const char *type,
                       json_t *value)
{
    const json_t *media = json_object_get(json_object_get(described, "content"), type);
    ck_assert_msg(media, "%s is not described with %s", name, type);
    if (json_object_get(media, "schema"))
        json_array_append_new(trial->samples,
                              json_pack("{ss sO sO?}", "of", name, "schema",
                                        json_object_get(media, "schema"), "value", value));
}

static void add_answer(Trial *trial, const char *name, const json_t *response, const Answer *answer)
{
    const char *type = strstr(answer->headers, "Content-Type: ") + strlen("Content-Type: ");
    g_autofree char *bare = g_strndup(type, strcspn(type, ";\r"));
    add_sample(trial, name, response, bare, answer->json);
}

/* Calls an operation, which must succeed as described. `body` may have single quotes for double. */
static const Answer *attempt(Trial *trial, const char *name, const char *token, const char *body,
                             const char *const *values)
{
    g_autoptr(json_t) entry = json_incref(json_object_get(trial->untried, name));
    ck_assert_msg(json_object_del(trial->untried, name) == 0, "there is no operation %s", name);
    const json_t *operation = json_object_get(entry, "operation");
    g_autofree char *request = request_of(entry, values);
    g_autofree char *sent = g_strdup(body);
    if (sent && g_str_has_prefix(sent, "{'")) {
        g_autoptr(json_t) fields = json_loads(g_strdelimit(sent, "'", '"'), 0, nullptr);
        add_sample(trial, name, json_object_get(operation, "requestBody"), TYPE_JSON, fields);
    }
    const Answer *answer = club_call(trial->club, request, token, sent);
    g_autofree char *status = g_strdup_printf("%ld", answer->status);
    const json_t *response = json_object_get(json_object_get(operation, "responses"), status);
    ck_assert_msg(response, "%s gave %s: %.500s", name, status, answer->text);
    add_answer(trial, name, response, answer);
    return answer;
}

/* The operands are the path's parameters: for ON, those after the campaign. */
#define TRY(name, token, body, ...)                                                                \
    attempt(trial, name, token, body, (const char *[PATH_ARGUMENTS_MAX]){__VA_ARGS__})
#define ON(name, token, body, ...) TRY(name, token, body, trial->club->slug, __VA_ARGS__)

static const char *id_of(Club *club, const json_t *item)
{
    return arena_printf(club->arena, "%d", (int)field_number(item, "id"));
}

static void play(Trial *trial)
{
    Club *club = trial->club;
    const char *seat = club_token(club, "blue-1");
    SigningKey key = club_key("blue-1");
    g_autofree char *line = public_key_line(&key.public_key);
    const char *sheet = club_sheet(club, "blue-1", 1, 1, "I: MOVE P2\nII: MOVE Paris");
    const json_t *enrolled = ON("enrolKey", seat, line, "blue-1")->json;
    ON("checkOrders", seat, sheet, nullptr);
    ON("sendOrders", nullptr, club_sign(club, "blue-1", sheet), nullptr);
    ON("getOrders", seat, nullptr, "1");
    ON("sendLetter", seat, "{'to': 'red-1', 'text': 'Yield.'}", nullptr);
    ON("getSeat", seat, nullptr, "blue-1");
    ON("listSeats", club->gm, nullptr, nullptr);
    ON("resolveDay", club->gm, "", "1");
    ON("getReport", seat, nullptr, "1");
    ON("getReportText", seat, nullptr, "latest");
    ON("getReportPage", seat, nullptr, "0");
    ON("getReportMap", seat, nullptr, "morning");
    ON("listMessages", seat, nullptr, nullptr);
    ON("getMap", nullptr, nullptr, nullptr);
    ON("revokeKey", seat, nullptr, "blue-1", id_of(club, enrolled));
    const char *link = field_text(ON("addDevice", seat, "", nullptr)->json, "url");
    TRY("acceptInvitation", nullptr, "", strrchr(link, '/') + 1);
    ON("withdrawConcession", seat, nullptr, nullptr);
}

static void umpire(Trial *trial)
{
    Club *club = trial->club;
    const char *gm = club->gm;
    ON("changeCampaign", gm, "{'extend_hours': 2, 'weekdays': ['mon'], 'review': true}", nullptr);
    ON("changeSeat", gm, "{'email': 'a@example.org', 'away': {'from': 3, 'until': 4}}", "blue-1");
    mail_await(club, nullptr, "a@example.org", "");
    const json_t *outbox = json_object_get(ON("listMail", gm, nullptr, nullptr)->json, "outbox");
    ON("resendMail", gm, "", id_of(club, json_array_get(outbox, 0)));
    ON("makeRuling", gm, "{'reason': 'Rain', 'unit': 'I', 'set': {'supply': 1}}", nullptr);
    ON("listRulings", gm, nullptr, nullptr);
    ON("listBattles", gm, nullptr, nullptr);
    ON("publishDay", gm, "", "2");
    ON("rollBack", gm, "{'to_day': 2, 'reason': 'Haste'}", nullptr);
    ON("addGm", gm, "{'name': 'Second'}", nullptr);
    ON("changeGm", gm, "{'email': 'gm@example.org'}", "1");
    ON("listGms", gm, nullptr, nullptr);
    const char *newcomer = field_text(ON("replacePlayer", gm, "{}", "red-1")->json, "token");
    ON("concede", newcomer, "", nullptr);
    ON("getCampaign", gm, nullptr, nullptr);
}

static void operate(Trial *trial)
{
    const char *token = shared_daemon.operator_token;
    ON("reissueGm", token, "", "2");
    const char *archive = ON("getArchive", nullptr, nullptr, nullptr)->text;
    json_object_set_new(json_object_get(trial->untried, "importCampaign"), "path",
                        json_string(API "/archives?slug=imported"));
    TRY("importCampaign", token, archive, nullptr);
    TRY("createCampaign", token, "{'slug': 'made', 'scenario': 'jaen', 'deadline': '21:00'}",
        nullptr);
    TRY("listCampaigns", nullptr, nullptr, nullptr);
    TRY("receiveMail", token, "From: stranger@example.org\n\nHELP\n", nullptr);
    const char *scenario = TRY("getScenario", nullptr, nullptr, "jaen")->text;
    TRY("workOnDraft", nullptr, scenario, "preview");
    TRY("workOnLargeDraft", token, scenario, "open");
    TRY("getScenarioSchema", nullptr, nullptr, nullptr);
    TRY("getServerKey", nullptr, nullptr, nullptr);
    TRY("getOpenApi", nullptr, nullptr, nullptr);
    TRY("checkHealth", nullptr, nullptr, nullptr);
    TRY("getMetrics", token, nullptr, nullptr);
}

START_TEST(every_operation_answers_as_it_is_described)
{
    g_auto(Trial) trial = trial_start();
    play(&trial);
    umpire(&trial);
    operate(&trial);
    ck_assert_msg(json_object_size(trial.untried) == 0, "%s was not tried",
                  json_object_iter_key(json_object_iter(trial.untried)));
    const json_t *responses =
        json_object_get(json_object_get(trial.document, "components"), "responses");
    add_answer(&trial, "a refusal", json_object_get(responses, "Problem"),
               club_expect(trial.club, 401, "GET seats", nullptr, nullptr));

    g_autoptr(json_t) all =
        json_pack("{sO sO}", "document", trial.document, "samples", trial.samples);
    g_autofree char *input = json_dumps(all, 0);
    g_auto(Ran) ran = RUN(input, SOURCE_ROOT "/tests/support/conforms.py");
    ck_assert_msg(ran.status == 0, "%.3000s", ran.err);
}
END_TEST

Suite *suite_openapi(void)
{
    Suite *suite = suite_create("openapi");
    TCase *tests = suite_add_case(suite, "openapi");
    tcase_add_unchecked_fixture(tests, shared_daemon_start, shared_daemon_stop);
    tcase_add_test(tests, the_document_has_every_route_of_the_api_and_no_other);
    tcase_add_test(tests, every_operation_answers_as_it_is_described);
    return suite;
}
