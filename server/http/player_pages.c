/* A player's page, with the order desk while its day is the latest, and the GM's. */
#include "rules/core/sheet.h"
#include "server/campaign/intake.h"
#include "server/campaign/post.h"
#include "server/campaign/reports.h"
#include "server/campaign/schedule.h"
#include "server/http/pages.h"
#include "server/http/session.h"
#include "server/render/charts.h"
#include "server/render/page_desk.h"
#include "server/render/page_report.h"

/* A sheet's order lines alone: the desk adds the header when it sends. */
static json_t *order_lines(const char *text)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GString) lines = g_string_new(NULL);
    const Sheet *sheet = sheet_read(scratch, text, NULL);
    EACH (const SheetLine, line, sheet->lines)
        if (!line->after_end)
            g_string_append_printf(lines, "%s\n", line->text);
    return json_string(lines->str);
}

static bool add_desk(Visit *visit, json_t *model, const json_t *report, GError **error)
{
    g_autoptr(GError) absence = NULL;
    g_autoptr(json_t) filed = intake_standing(visit, visit->campaign->day, &absence);
    if (!filed && problem_of(absence) != PROBLEM_NOT_FOUND) {
        g_propagate_error(error, g_steal_pointer(&absence));
        return false;
    }
    g_autofree char *data = page_desk_data(report, visit->scenario);
    json_object_set_new(model, "desk",
                        json_pack("{ss so sI sO?}", "data", data, "lines",
                                  order_lines(filed ? field_text(filed, "sheet")
                                                    : field_text(report, "order_sheet")),
                                  "next_revision", filed ? field_number(filed, "next_revision") : 1,
                                  "filed", filed));
    size_t refused = json_array_size(json_object_get(filed, "errors"));
    if (refused > 0)
        json_object_set_new(json_object_get(model, "desk"), "refused",
                            json_integer((json_int_t)refused));
    return true;
}

/* The model of a day's report as the caller knows it, with the links to the other days. */
static json_t *day_model(Exchange *exchange, const char *base, json_t **report, GError **error)
{
    Visit *visit = exchange->visit;
    int day = 0;
    if (!pages_find_day(exchange, &day, error))
        return NULL;
    *report = reports_read(visit, day, reports_own_audience(visit), REPORT_FOR_A_MAP, error);
    if (!*report)
        return NULL;
    json_t *model = page_report(*report, visit->scenario);
    json_object_set_new(model, "earlier", json_boolean(day < visit->campaign->day - 1));
    pages_add_days(model, visit, base, day);
    pages_add_schedule(model, visit->campaign);
    session_set(exchange, visit->campaign->slug, visit->role, session_token(exchange, visit->role));
    return model;
}

static bool get_player_page(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    g_autoptr(json_t) report = NULL;
    g_autoptr(json_t) model = day_model(exchange, "play", &report, error);
    if (!model)
        return false;
    g_autoptr(GPtrArray) views =
        reports_history(visit, (int)field_number(report, "day"), CHART_DAYS_MAX - FORECAST_DAYS,
                        reports_own_audience(visit), NULL, error);
    bool has_desk = field_text(report, "order_sheet") && !field_flag(model, "earlier");
    if (!views || (has_desk && !add_desk(visit, model, report, error)))
        return false;
    json_object_set_new(model, "charts", charts_for_seat(views, visit->tenure.seat));
    return pages_reply(exchange, "play", g_steal_pointer(&model));
}

static bool get_gm_page(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) report = NULL;
    g_autoptr(json_t) model = day_model(exchange, "gm", &report, error);
    json_t *mail = model ? post_describe(exchange->visit, error) : NULL;
    if (!mail)
        return false;
    json_t *failures = json_array();
    EACH_ITEM (sent, mail, "outbox") {
        json_object_set_new(sent, "failed", json_boolean(field_is(sent, "status", "failed")));
        if (field_text(sent, "error"))
            json_array_append(failures, sent);
    }
    json_object_del(mail, "outbox");
    json_object_set_new(mail, "failures", failures);
    json_object_update_new(model, json_pack("{so ss?}", "mail", mail, "hold_reason",
                                            exchange->visit->campaign->hold_reason));
    return pages_reply(exchange, "gm", g_steal_pointer(&model));
}

static bool post_privacy(Exchange *exchange, GError **error)
{
    g_autoptr(json_t) change =
        json_pack("{sb}", "private", g_strcmp0(exchange_form(exchange, "private"), "no") != 0);
    return campaign_change(exchange->visit, change, error) &&
           exchange_redirect(exchange, "/c/%s/gm", exchange->visit->campaign->slug);
}

const HttpRoute player_routes[] = {
    {"GET", "/c/*/play", SCOPE_SEAT, get_player_page, NULL},
    {"GET", "/c/*/play/*", SCOPE_SEAT, get_player_page, NULL},
    {"GET", "/c/*/gm", SCOPE_GM, get_gm_page, NULL},
    {"GET", "/c/*/gm/*", SCOPE_GM, get_gm_page, NULL},
    {"POST", "/c/*/privacy", SCOPE_GM, post_privacy, NULL},
    {0},
};
