/* The operator's page: starting and importing campaigns, and new links for their GMs. */
#include "server/base/embedded.h"
#include "server/campaign/monitor.h"
#include "server/campaign/overview.h"
#include "server/http/pages.h"
#include "server/http/routes.h"
#include "server/http/session.h"

static bool get_operator_page(Exchange *exchange, GError **error)
{
    if (!service_require_operator(exchange->service, session_operator_token(exchange), nullptr))
        return pages_reply(exchange, "operator", json_object());
    json_t *model = campaign_list(exchange->service, true, error);
    if (!model)
        return false;
    json_t *scenarios = json_array();
    g_auto(GStrv) files = embedded_list("rules/scenarios");
    for (char **file = files; *file; file++)
        json_array_append_new(scenarios, json_stringn(*file, strcspn(*file, ".")));
    json_object_update_new(model, json_pack("{sb so}", "signed_in", true, "scenarios", scenarios));
    return pages_reply(exchange, "operator", model);
}

/* With no token, it signs the browser out. */
static bool post_operator_token(Exchange *exchange, GError **error)
{
    char *token = (char *)exchange_form(exchange, "token");
    if (token && !service_require_operator(exchange->service, g_strstrip(token), error))
        return false;
    session_set(exchange, OPERATOR_SLUG, ROLE_GM, token);
    return exchange_redirect(exchange, "/operator");
}

static bool get_metrics(Exchange *exchange, GError **)
{
    return exchange_reply(exchange, 200, "text/plain; version=0.0.4; charset=utf-8",
                          text_to_bytes(monitor_metrics(exchange->service)));
}

const HttpRoute operator_routes[] = {
    {"GET", "/metrics", SCOPE_OPERATOR, get_metrics, nullptr},
    {"GET", "/operator", SCOPE_OPEN, get_operator_page, nullptr},
    {"POST", "/operator", SCOPE_OPEN, post_operator_token, nullptr},
    {},
};
