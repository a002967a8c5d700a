/* The pages that need no sign-in: the list, the gazette and its feed, the replay, the rules. */
#include "rules/core/words.h"
#include "server/campaign/overview.h"
#include "server/campaign/reports.h"
#include "server/http/pages.h"
#include "server/http/session.h"
#include "server/render/page_report.h"
#include "server/render/rule_book.h"

enum { FEED_ENTRIES = 30 };

static bool get_index(Exchange *exchange, GError **error)
{
    json_t *model = campaign_list(exchange->service, false, error);
    EACH_ITEM (campaign, model, "campaigns") {
        json_object_set_new(campaign, field_text(campaign, "status"), json_true());
        json_object_set_new(
            campaign, "playing",
            json_boolean(session_token_for(exchange, field_text(campaign, "slug"), ROLE_SEAT)));
        json_object_set_new(
            campaign, "running",
            json_boolean(session_token_for(exchange, field_text(campaign, "slug"), ROLE_GM)));
    }
    return pages_reply(exchange, "index", model);
}

static bool get_gazette(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    int day = 0;
    g_autoptr(json_t) report = pages_find_day(exchange, &day, error)
                                   ? reports_read(visit, day, PUBLIC_EYES, REPORT_FOR_A_MAP, error)
                                   : nullptr;
    g_autoptr(GPtrArray) views = report ? reports_history(visit, (int)field_number(report, "day"),
                                                          1, AUDIENCE_PUBLIC, nullptr, error)
                                        : nullptr;
    json_t *issue = views ? reports_gazette(visit, views->pdata[0], error) : nullptr;
    if (!issue)
        return false;
    json_t *model = page_report(report, visit->scenario);
    json_object_update_new(model, issue);
    pages_add_days(model, visit, "gazette", (int)field_number(report, "day"));
    pages_add_schedule(model, visit->campaign);
    return pages_reply(exchange, "gazette", model);
}

static bool get_feed(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    g_autoptr(GArray) records = nullptr;
    g_autoptr(GPtrArray) views = reports_history(visit, visit->campaign->day - 1, FEED_ENTRIES,
                                                 AUDIENCE_PUBLIC, &records, error);
    if (!views)
        return false;
    g_autoptr(json_t) entries = json_array();
    EACH (const View, view, views) {
        json_t *entry = reports_gazette(visit, view, error);
        if (!entry)
            return false;
        json_object_set_new(
            entry, "updated",
            json_string(
                instant_text(g_array_index(records, DayRecord, view_index).resolved_at).text));
        json_array_insert_new(entries, 0, entry);
    }
    pages_reply(exchange, "feed",
                json_pack("{sO sO ss}", "entries", entries, "updated",
                          json_object_get(json_array_get(entries, 0), "updated"), "site",
                          exchange->service->public_url));
    exchange->type = "application/atom+xml; charset=utf-8";
    return true;
}

static json_t *list_eyes(const Scenario *scenario, Audience chosen)
{
    json_t *eyes = json_pack("[{ss ss sb}]", "value", "gm", "label", "The whole truth", "chosen",
                             chosen == AUDIENCE_GM);
    for (SideId side = 0; side < scenario->side_count; side++)
        json_array_append_new(eyes,
                              json_pack("{ss so sb}", "value", scenario->sides[side].id, "label",
                                        json_sprintf("What %s knew", scenario->sides[side].name),
                                        "chosen", chosen == side));
    return eyes;
}

static bool get_replay(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    if (visit->campaign->status != STATUS_FINISHED)
        return FAIL(error, PROBLEM_FORBIDDEN,
                    "The replay opens when the campaign has ended. Until then, the gazette has all "
                    "that is public.");
    int last = visit->campaign->day - 1;
    int day = 0;
    Eyes eyes;
    const char *asked_day = exchange_query(exchange, "day");

    if (asked_day && !words_read_number(asked_day, 0, last, &day))
        return FAIL(error, PROBLEM_NOT_FOUND, "The campaign had days 0 to %d.", last);
    if (!reports_find_eyes(visit, exchange_query(exchange, "as"), &eyes, error))
        return false;
    g_autoptr(json_t) report = reports_read(visit, day, eyes, REPORT_FOR_A_MAP, error);
    if (!report)
        return false;
    json_t *model = page_report(report, visit->scenario);
    json_object_update_new(model, json_pack("{si so}", "last_day", last, "eyes",
                                            list_eyes(visit->scenario, eyes.audience)));
    return pages_reply(exchange, "replay", model);
}

static bool get_rules(Exchange *exchange, GError **error)
{
    g_autofree char *book = rule_book_html(exchange->arguments[0]);
    if (!book)
        return FAIL(error, PROBLEM_NOT_FOUND, "There are no such rules.");
    return pages_reply(exchange, "rules", json_pack("{ss}", "book", book));
}

static bool get_static(Exchange *exchange, GError **error)
{
    const Templates *templates = exchange->service->templates;
    const char *name = exchange->arguments[1];
    GBytes *file = templates_static(templates, name);
    if (!file)
        return FAIL(error, PROBLEM_NOT_FOUND, "There is no such file.");
    if (g_str_equal(exchange->arguments[0], templates_version(templates)))
        exchange_add_header(exchange, "Cache-Control", "public, max-age=31536000, immutable");
    const char *type = "image/svg+xml";
    if (g_str_has_suffix(name, ".js"))
        type = "text/javascript; charset=utf-8";
    else if (g_str_has_suffix(name, ".css"))
        type = "text/css; charset=utf-8";
    return exchange_reply(exchange, 200, type, g_bytes_ref(file));
}

const HttpRoute public_routes[] = {
    {"GET", "/", SCOPE_OPEN, get_index, nullptr},
    {"GET", "/static/*/*", SCOPE_OPEN, get_static, nullptr},
    {"GET", "/rules/*", SCOPE_OPEN, get_rules, nullptr},
    {"GET", "/c/*", SCOPE_ONLOOKER, get_gazette, nullptr},
    {"GET", "/c/*/gazette/*", SCOPE_ONLOOKER, get_gazette, nullptr},
    {"GET", "/c/*/feed.atom", SCOPE_ONLOOKER, get_feed, nullptr},
    {"GET", "/c/*/replay", SCOPE_ONLOOKER, get_replay, nullptr},
    {},
};
