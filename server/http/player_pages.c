/* A player's page, with the order desk while its day is the latest. */
#include "rules/core/words.h"
#include "server/campaign/intake.h"
#include "server/campaign/players.h"
#include "server/campaign/reports.h"
#include "server/campaign/submission.h"
#include "server/http/pages.h"
#include "server/http/routes.h"
#include "server/render/charts.h"
#include "server/render/fields.h"
#include "server/render/page_desk.h"

/* A sheet without its header, READY or END, which the desk adds when it sends. */
static json_t *order_lines(const char *text)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GString) lines = g_string_new(nullptr);
    Sheet *sheet = sheet_read(scratch, text, nullptr);
    EACH (const SheetLine, line, sheet->lines)
        if (!line->after_end)
            g_string_append_printf(lines, "%s\n", line->text);
    sheet->ready = false;
    sheet->away_from = 0;
    sheet_append_extras(lines, sheet, nullptr);
    return json_string(lines->str);
}

/* The desk is for the first day that takes orders, unless the address asks for a later one. */
static bool add_desk(const Exchange *exchange, json_t *model, const json_t *report, GError **error)
{
    Visit *visit = exchange->visit;
    int open = visit->campaign->day;
    int first = open + campaign_is_closed(visit->campaign);
    int last = MIN((int)field_number(report, "days"), open + DAYS_AHEAD_MAX);
    int day = first;
    const char *asked = exchange_query(exchange, "for");
    if (asked && !words_read_number(asked, first, last, &day))
        return FAIL(error, PROBLEM_NOT_FOUND, "Sheets are taken for days %d to %d.", first, last);
    if (first > last)
        return true;

    g_autoptr(GError) absence = nullptr;
    g_autoptr(json_t) filed = intake_standing(visit, day, &absence);
    if (!filed && problem_of(absence) != PROBLEM_NOT_FOUND) {
        g_propagate_error(error, g_steal_pointer(&absence));
        return false;
    }
    const char *sheet = filed ? field_text(filed, "sheet") : field_text(report, "order_sheet");
    g_autofree char *data = page_desk_data(report, visit->scenario);
    json_t *desk =
        json_pack("{ss so sI sO? si sb sb si si}", "data", data, "lines",
                  filed || day == open ? order_lines(sheet) : json_string(""), "next_revision",
                  filed ? field_number(filed, "next_revision") : 1, "filed", filed, "for_day", day,
                  "ahead", day > open, "by_gm", field_is(filed, "origin", ORIGIN_GM), "first_day",
                  first, "last_day", last);
    size_t refused = json_array_size(json_object_get(filed, "errors"));
    if (refused > 0)
        json_object_set_new(desk, "refused", json_integer((json_int_t)refused));
    json_object_set_new(model, "desk", desk);
    return true;
}

static bool add_staff(Visit *visit, json_t *model, GError **error)
{
    json_t *player = player_describe(visit, visit->scenario->seats[visit->tenure.seat].id, error);
    if (player)
        json_object_set_new(model, "staff",
                            json_pack("{so so sb}", "player", player, "others",
                                      pages_list_seats(visit->scenario, visit->tenure.seat),
                                      "by_courier", !visit->campaign->instant_letters));
    return player;
}

static bool get_player_page(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    Eyes eyes = reports_own_eyes(visit);
    int day = 0;
    if (!pages_find_day(exchange, &day, error))
        return false;
    g_autoptr(json_t) report = reports_read(
        visit, day == visit->campaign->day - 1 ? DAY_MORNING : day, eyes, REPORT_FOR_A_MAP, error);
    g_autoptr(json_t) model = report ? pages_day_model(exchange, "play", report, error) : nullptr;
    g_autoptr(GPtrArray) views =
        model ? reports_history(visit, (int)field_number(report, "day"),
                                CHART_DAYS_MAX - FORECAST_DAYS, eyes.audience, nullptr, error)
              : nullptr;
    bool has_desk = field_text(report, "order_sheet") && !field_flag(model, "earlier");
    if (!views ||
        (has_desk && !(add_desk(exchange, model, report, error) && add_staff(visit, model, error))))
        return false;
    json_object_set_new(model, "charts", charts_for_seat(views, visit->tenure.seat));
    return pages_reply(exchange, "play", g_steal_pointer(&model));
}

const HttpRoute player_routes[] = {
    {"GET", "/c/*/play", SCOPE_SEAT, get_player_page, nullptr},
    {"GET", "/c/*/play/*", SCOPE_SEAT, get_player_page, nullptr},
    {},
};
