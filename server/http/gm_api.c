/* The handlers of /api/v1 that are a GM's or the operator's. docs/api.md describes them. */
#include "rules/core/sheet.h"
#include "server/base/text.h"
#include "server/campaign/archive.h"
#include "server/campaign/attendance.h"
#include "server/campaign/gms.h"
#include "server/campaign/nightly.h"
#include "server/campaign/overview.h"
#include "server/campaign/rollback.h"
#include "server/campaign/rulings.h"
#include "server/http/routes.h"
#include "server/http/session.h"
#include "server/record/statement.h"

enum { OK = 200, CREATED = 201 };

static bool reply_with_campaign(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK, campaign_describe(exchange->visit, error));
}

static bool advance(Exchange *exchange, Advance how, GError **error)
{
    int day = 0;
    return exchange_number(exchange, 1, &day, error) &&
           nightly_resolve(exchange->visit, day, how, error) &&
           reply_with_campaign(exchange, error);
}

static bool post_resolution(Exchange *exchange, GError **error)
{
    return advance(exchange, ADVANCE_AS_USUAL, error);
}

static bool post_publication(Exchange *exchange, GError **error)
{
    return advance(exchange, ADVANCE_PAST_REVIEW, error);
}

static bool get_seats(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK, attendance_survey(exchange->visit, error));
}

static bool get_rulings(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK, rulings_list(exchange->visit, error));
}

static bool post_ruling(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) body = exchange_json(exchange, error);
    return body &&
           exchange_reply_json(exchange, CREATED, rulings_make(exchange->visit, body, error));
}

static bool get_battles(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK, rulings_list_battles(exchange->visit, error));
}

static bool post_rollback(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) body = exchange_json(exchange, error);
    return body && rollback_make(exchange->visit, body, error) &&
           reply_with_campaign(exchange, error);
}

static bool get_gms(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, OK, gms_list(exchange->visit, error));
}

static bool post_gm(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) body = exchange_optional_json(exchange, error);
    return body && exchange_reply_json(exchange, CREATED, gms_add(exchange->visit, body, error));
}

static bool patch_gm(Exchange *exchange, GError **error)
{
    int number = 0;
    g_autoptr(json_t) body =
        exchange_number(exchange, 1, &number, error) ? exchange_json(exchange, error) : nullptr;
    return body && gms_change(exchange->visit, number, body, error) && get_gms(exchange, error);
}

static bool post_reissue(Exchange *exchange, GError **error)
{
    int number = 0;
    g_autoptr(Visit) visit = exchange_number(exchange, 1, &number, error)
                                 ? visit_open(exchange->service, exchange->arguments[0],
                                              session_operator_token(exchange), error)
                                 : nullptr;
    return visit && exchange_reply_json(exchange, OK, gms_reissue(visit, number, error));
}

/* Indented, since people read it and mail it about. */
static bool get_archive(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) archive = archive_export(exchange->visit, error);
    if (!archive)
        return false;
    exchange_add_header(exchange, "Content-Disposition",
                        arena_printf(exchange->arena, "attachment; filename=\"%s.etape.json\"",
                                     exchange->visit->campaign->slug));
    return exchange_reply(exchange, OK, TYPE_JSON,
                          text_to_bytes(json_dumps(archive, JSON_INDENT(1))));
}

static bool post_archive(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) archive = text_parse_json(exchange->body, "The archive", error);
    const char *slug = exchange_query(exchange, "slug");
    return archive && exchange_reply_json(exchange, CREATED,
                                          archive_import(exchange->service, archive,
                                                         slug && *slug ? slug : nullptr, error));
}

static const BodyLimit ruling_limit = {2UL * SHEET_BYTES_MAX, "The limit for a ruling is 512 KB."};
static const BodyLimit archive_limit = {ARCHIVE_BYTES_MAX, ARCHIVE_TOO_LARGE};

const HttpRoute gm_api_routes[] = {
    {"POST", API "/archives", SCOPE_OPERATOR, post_archive, &archive_limit},
    {"POST", API_CAMPAIGN "/days/*/resolve", SCOPE_CAMPAIGN, post_resolution, nullptr},
    {"POST", API_CAMPAIGN "/days/*/publish", SCOPE_CAMPAIGN, post_publication, nullptr},
    {"GET", API_CAMPAIGN "/seats", SCOPE_CAMPAIGN, get_seats, nullptr},
    {"GET", API_CAMPAIGN "/rulings", SCOPE_CAMPAIGN, get_rulings, nullptr},
    {"POST", API_CAMPAIGN "/rulings", SCOPE_CAMPAIGN, post_ruling, &ruling_limit},
    {"GET", API_CAMPAIGN "/battles", SCOPE_CAMPAIGN, get_battles, nullptr},
    {"POST", API_CAMPAIGN "/rollback", SCOPE_CAMPAIGN, post_rollback, nullptr},
    {"GET", API_CAMPAIGN "/gms", SCOPE_CAMPAIGN, get_gms, nullptr},
    {"POST", API_CAMPAIGN "/gms", SCOPE_CAMPAIGN, post_gm, nullptr},
    {"PATCH", API_CAMPAIGN "/gms/*", SCOPE_CAMPAIGN, patch_gm, nullptr},
    {"POST", API_CAMPAIGN "/gms/*/reissue", SCOPE_OPERATOR, post_reissue, nullptr},
    {"GET", API_CAMPAIGN "/archive", SCOPE_CAMPAIGN, get_archive, nullptr},
    {"GET", "/c/*/archive", SCOPE_ONLOOKER, get_archive, nullptr},
    {"GET", "/c/*/gm-archive", SCOPE_GM, get_archive, nullptr},
    {},
};
