/* The handlers of /api/v1. Each passes its request to one use case. docs/api.md describes them. */
#include "rules/core/sheet.h"
#include "server/auth/armour.h"
#include "server/base/scenarios.h"
#include "server/campaign/access.h"
#include "server/campaign/create.h"
#include "server/campaign/intake.h"
#include "server/campaign/letters.h"
#include "server/campaign/overview.h"
#include "server/campaign/players.h"
#include "server/campaign/reports.h"
#include "server/campaign/rulings.h"
#include "server/campaign/schedule.h"
#include "server/http/pages.h"
#include "server/render/despatch.h"
#include "server/render/page_report.h"
#include "server/render/report.h"

enum { OK = 200, CREATED = 201, ENVELOPE_BYTES = 4096 };

static bool get_health(Exchange *exchange, GError **error)
{
    return service_check_health(exchange->service, error) &&
           exchange_reply_text(exchange, OK, g_strdup("ok\n"));
}

static bool get_server_key(Exchange *exchange, GError **)
{
    g_autofree char *line = public_key_line(&exchange->service->key.public_key);
    return exchange_reply_text(exchange, OK, g_strconcat(line, "\n", nullptr));
}

static bool get_campaigns(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK, campaign_list(exchange->service, false, error));
}

static bool post_campaign(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) body = exchange_json(exchange, error);
    return body &&
           exchange_reply_json(exchange, CREATED, campaign_create(exchange->service, body, error));
}

static bool get_campaign(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK, campaign_describe(exchange->visit, error));
}

static bool patch_campaign(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) body = exchange_json(exchange, error);
    return body && campaign_change(exchange->visit, body, error) && get_campaign(exchange, error);
}

static bool get_map(Exchange *exchange, GError **)
{
    return exchange_reply_json(exchange, OK, report_map(&exchange->visit->scenario->map));
}

static bool get_seat(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK,
                               player_describe(exchange->visit, exchange->arguments[1], error));
}

static bool patch_seat(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) body = exchange_json(exchange, error);
    return body && player_change(exchange->visit, exchange->arguments[1], body, error) &&
           get_seat(exchange, error);
}

static bool post_replacement(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) body = exchange_optional_json(exchange, error);
    return body && exchange_reply_json(
                       exchange, OK,
                       access_replace_player(exchange->visit, exchange->arguments[1], body, error));
}

static bool post_key(Exchange *exchange, GError **error)
{
    return exchange_reply_json(
        exchange, CREATED,
        player_enrol_key(exchange->visit, exchange->arguments[1], exchange->body, error));
}

static bool delete_key(Exchange *exchange, GError **error)
{
    int key = 0;
    return exchange_number(exchange, 2, &key, error) &&
           player_revoke_key(exchange->visit, exchange->arguments[1], key, error) &&
           get_seat(exchange, error);
}

static bool post_device(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, CREATED, access_add_device(exchange->visit, error));
}

static bool post_acceptance(Exchange *exchange, GError **error)
{
    const char *code = exchange->arguments[0];
    TokenUse use = TOKEN_INVITATION;
    g_autoptr(Visit) visit = access_open_link(exchange->service, code, &use, error);
    Token token;
    if (!visit || !access_accept_link(visit, code, use, &token, error))
        return false;
    const char *seat =
        visit->role == ROLE_SEAT ? visit->scenario->seats[visit->tenure.seat].id : nullptr;
    return exchange_reply_json(exchange, OK,
                               json_pack("{ss ss? ss}", "campaign", visit->campaign->slug, "seat",
                                         seat, "token", token.text));
}

static bool reply_to_sheet(Exchange *exchange, unsigned status, json_t *answer)
{
    if (!answer || !exchange_wants_text(exchange))
        return exchange_reply_json(exchange, status, answer);
    g_autoptr(json_t) owned = answer;
    return exchange_reply_text(exchange, status, despatch_answer(owned));
}

static bool post_orders(Exchange *exchange, GError **error)
{
    Arrival arrival = ARRIVAL_NEW;
    g_autoptr(GBytes) unwrapped =
        armour_unwrap(g_bytes_get_data(exchange->body, nullptr), g_bytes_get_size(exchange->body));
    json_t *answer = intake_submit(exchange->visit, unwrapped ? unwrapped : exchange->body, nullptr,
                                   &arrival, error);
    return reply_to_sheet(exchange, arrival == ARRIVAL_NEW ? CREATED : OK, answer);
}

static bool post_check(Exchange *exchange, GError **error)
{
    return reply_to_sheet(exchange, OK, intake_check(exchange->visit, exchange->body, error));
}

static bool get_orders(Exchange *exchange, GError **error)
{
    int day = 0;
    return exchange_number(exchange, 1, &day, error) &&
           exchange_reply_json(exchange, OK, intake_standing(exchange->visit, day, error));
}

static bool post_letter(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) body = exchange_json(exchange, error);
    return body &&
           exchange_reply_json(exchange, CREATED, letters_send(exchange->visit, body, error));
}

static bool get_messages(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    Eyes eyes;
    json_t *messages = reports_find_eyes(visit, exchange_query(exchange, "as"), &eyes, error)
                           ? reports_messages(visit, eyes, 0, visit->campaign->day, error)
                           : nullptr;
    return messages && exchange_reply_json(exchange, OK, json_pack("{so}", "messages", messages));
}

static bool post_concession(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK, rulings_concede(exchange->visit, true, error));
}

static bool delete_concession(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK, rulings_concede(exchange->visit, false, error));
}

static bool find_report(const Exchange *exchange, int *day, Eyes *eyes, GError **error)
{
    return pages_find_day(exchange, day, error) &&
           reports_find_eyes(exchange->visit, exchange_query(exchange, "as"), eyes, error);
}

static bool reply_with_report(Exchange *exchange, ReportForm form, const char *type, GError **error)
{
    int day = 0;
    Eyes eyes;
    return find_report(exchange, &day, &eyes, error) &&
           exchange_reply(exchange, OK, type,
                          reports_render(exchange->visit, day, eyes, form, error));
}

static bool get_json_report(Exchange *exchange, GError **error)
{
    return reply_with_report(exchange, FORM_JSON, TYPE_JSON, error);
}

static bool get_text_report(Exchange *exchange, GError **error)
{
    return reply_with_report(exchange, FORM_TEXT, TYPE_TEXT, error);
}

static bool get_svg_report(Exchange *exchange, GError **error)
{
    return reply_with_report(exchange, FORM_SVG, "image/svg+xml", error);
}

static bool get_html_report(Exchange *exchange, GError **error)
{
    int day = 0;
    Eyes eyes;
    g_autoptr(json_t) report =
        find_report(exchange, &day, &eyes, error)
            ? reports_read(exchange->visit, day, eyes, REPORT_FOR_A_MAP, error)
            : nullptr;
    return report &&
           pages_reply(exchange, "report", page_report(report, exchange->visit->scenario));
}

static const BodyLimit sheet_limit = {SHEET_BYTES_MAX + ENVELOPE_BYTES,
                                      "The limit for a sheet is 256 KB."};
static const BodyLimit scenario_limit = {SCENARIO_BYTES_MAX + ENVELOPE_BYTES,
                                         "The limit for a scenario is 32 MB."};

const HttpRoute api_routes[] = {
    {"GET", "/healthz", SCOPE_OPEN, get_health, nullptr},
    {"GET", API "/server-key", SCOPE_OPEN, get_server_key, nullptr},
    {"POST", API "/invitations/*", SCOPE_OPEN, post_acceptance, nullptr},
    {"GET", API "/campaigns", SCOPE_OPEN, get_campaigns, nullptr},
    {"POST", API "/campaigns", SCOPE_OPERATOR, post_campaign, &scenario_limit},
    {"GET", API_CAMPAIGN, SCOPE_CAMPAIGN, get_campaign, nullptr},
    {"PATCH", API_CAMPAIGN, SCOPE_CAMPAIGN, patch_campaign, nullptr},
    {"GET", API_CAMPAIGN "/map", SCOPE_CAMPAIGN, get_map, nullptr},
    {"GET", API_CAMPAIGN "/seats/*", SCOPE_CAMPAIGN, get_seat, nullptr},
    {"PATCH", API_CAMPAIGN "/seats/*", SCOPE_CAMPAIGN, patch_seat, nullptr},
    {"POST", API_CAMPAIGN "/seats/*/replace", SCOPE_CAMPAIGN, post_replacement, nullptr},
    {"POST", API_CAMPAIGN "/seats/*/keys", SCOPE_CAMPAIGN, post_key, nullptr},
    {"DELETE", API_CAMPAIGN "/seats/*/keys/*", SCOPE_CAMPAIGN, delete_key, nullptr},
    {"POST", API_CAMPAIGN "/devices", SCOPE_CAMPAIGN, post_device, nullptr},
    {"POST", API_CAMPAIGN "/orders", SCOPE_SIGNED, post_orders, &sheet_limit},
    {"POST", API_CAMPAIGN "/orders/check", SCOPE_CAMPAIGN, post_check, &sheet_limit},
    {"GET", API_CAMPAIGN "/orders/*", SCOPE_CAMPAIGN, get_orders, nullptr},
    {"POST", API_CAMPAIGN "/letters", SCOPE_CAMPAIGN, post_letter, nullptr},
    {"GET", API_CAMPAIGN "/messages", SCOPE_CAMPAIGN, get_messages, nullptr},
    {"POST", API_CAMPAIGN "/concession", SCOPE_CAMPAIGN, post_concession, nullptr},
    {"DELETE", API_CAMPAIGN "/concession", SCOPE_CAMPAIGN, delete_concession, nullptr},
    {"GET", API_CAMPAIGN "/reports/*.json", SCOPE_CAMPAIGN, get_json_report, nullptr},
    {"GET", API_CAMPAIGN "/reports/*.txt", SCOPE_CAMPAIGN, get_text_report, nullptr},
    {"GET", API_CAMPAIGN "/reports/*.html", SCOPE_CAMPAIGN, get_html_report, nullptr},
    {"GET", API_CAMPAIGN "/reports/*.svg", SCOPE_CAMPAIGN, get_svg_report, nullptr},
    {},
};
