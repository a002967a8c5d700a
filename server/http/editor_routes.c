/* The scenario editor: its pages, the built-in scenarios, the schema, and work on drafts. */
#include "rules/core/words.h"
#include "server/base/scenarios.h"
#include "server/base/schema.h"
#include "server/campaign/balance.h"
#include "server/campaign/drafts.h"
#include "server/http/pages.h"
#include "server/http/session.h"
#include "server/render/schema_page.h"

enum { OK = 200, FILE_NAME_BYTES_MAX = 255 };

static json_t *list_rule_systems(void)
{
    json_t *list = json_array();
    for (const RuleSystem *const *rules = rule_systems; *rules; rules++)
        json_array_append_new(list, json_pack("{ss}", "name", (*rules)->name));
    return list;
}

static bool get_editor(Exchange *exchange, GError **)
{
    json_t *scenarios = json_array();
    g_auto(GStrv) names = scenarios_list();
    for (char **name = names; *name; name++) {
        g_autoptr(json_t) scenario = scenarios_built_in(*name, nullptr);
        json_array_append_new(scenarios, json_pack("{ss ss ss}", "name", *name, "label",
                                                   field_text(scenario, "title"), "system",
                                                   field_text(scenario, "rules")));
    }
    bool is_operator =
        service_require_operator(exchange->service, session_operator_token(exchange), nullptr);
    return pages_reply(exchange, "editor",
                       json_pack("{ss so so sb}", "title", "Scenario editor", "scenarios",
                                 scenarios, "systems", list_rule_systems(), "operator",
                                 is_operator));
}

static bool get_reference(Exchange *exchange, GError **error)
{
    const RuleSystem *rules = schema_find_rules(exchange->arguments[0]);
    if (!rules)
        return FAIL(error, PROBLEM_NOT_FOUND, "There are no such rules.");
    g_autoptr(json_t) schema = schema_for(rules);
    json_t *model = schema_page(schema);
    json_object_update_new(model, json_pack("{ss ss so}", "title", "The scenario format", "system",
                                            rules->name, "systems", list_rule_systems()));
    return pages_reply(exchange, "reference", model);
}

static bool get_schema(Exchange *exchange, GError **)
{
    return exchange_reply_json(exchange, OK, schema_published());
}

static bool get_built_in(Exchange *exchange, GError **error)
{
    json_t *scenario = scenarios_built_in(exchange->arguments[0], error);
    if (!scenario)
        (*error)->code = PROBLEM_NOT_FOUND;
    return exchange_reply_json(exchange, OK, scenario);
}

static bool post_draft(Exchange *exchange, bool guest, GError **error)
{
    static const struct {
        const char *name;
        DraftAction action;
    } actions[] = {
        {"open", draft_open},
        {"check", draft_check},
        {"preview", draft_preview},
        {"read-units", draft_read_units},
        {"write-units", draft_write_units},
        {"balance", draft_balance},
    };
    const char *file = exchange_query(exchange, "file");
    const char *played = exchange_query(exchange, "played");
    DraftRequest request = {exchange->body, guest,
                            file && strlen(file) <= FILE_NAME_BYTES_MAX ? file : "The file",
                            exchange_query(exchange, "rules"), 0};
    if (played && !words_read_number(played, 0, BALANCE_GAMES - 1, &request.played))
        return FAIL(error, PROBLEM_INVALID, "\"played\" must be from 0 to %d.", BALANCE_GAMES - 1);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(exchange->arguments[0], actions[i].name))
            return exchange_reply_json(exchange, OK, draft_run(actions[i].action, &request, error));
    return FAIL(error, PROBLEM_NOT_FOUND, "There is nothing at this address.");
}

static bool post_guests_draft(Exchange *exchange, GError **error)
{
    return post_draft(exchange, true, error);
}

static bool post_operators_draft(Exchange *exchange, GError **error)
{
    return post_draft(exchange, false, error);
}

static const BodyLimit guests_limit = {GUEST_BYTES_MAX, GUEST_LIMITS};
static const BodyLimit operators_limit = {SCENARIO_BYTES_MAX, "The limit for a scenario is 32 MB."};

const HttpRoute editor_routes[] = {
    {"GET", "/editor", SCOPE_OPEN, get_editor, nullptr},
    {"GET", "/editor/reference/*", SCOPE_OPEN, get_reference, nullptr},
    {"GET", "/api/v1/scenario.schema.json", SCOPE_OPEN, get_schema, nullptr},
    {"GET", "/api/v1/scenarios/*", SCOPE_OPEN, get_built_in, nullptr},
    {"POST", "/api/v1/drafts/*", SCOPE_OPEN, post_guests_draft, &guests_limit},
    {"POST", "/api/v1/operator/drafts/*", SCOPE_OPERATOR, post_operators_draft, &operators_limit},
    {},
};
