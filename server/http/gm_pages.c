/* The GM's desk and battle sheets. Their forms go to the API, by templates/static/forms.js. */
#include "rules/core/scenario_read.h"
#include "server/campaign/attendance.h"
#include "server/campaign/gms.h"
#include "server/campaign/options.h"
#include "server/campaign/post.h"
#include "server/campaign/reports.h"
#include "server/campaign/rulings.h"
#include "server/http/pages.h"
#include "server/http/routes.h"
#include "server/render/battle_sheet.h"
#include "server/render/fields.h"

/* Past this, units and towns are typed and not chosen from a list. */
enum { SUGGESTIONS_MAX = 500 };

/* Mustache compares nothing, so a value that a page asks about is also made a flag. */
static void flag(json_t *object, const char *prefix, const char *value)
{
    g_autofree char *key = g_strconcat(prefix, "_", value, nullptr);
    json_object_set_new(object, key, json_true());
}

static json_t *describe_options(const Campaign *campaign)
{
    json_t *options = options_describe(campaign);
    EACH_ITEM (day, options, "weekdays")
        flag(options, "on", json_string_value(day));
    for (const char *const *key = (const char *const[]){"early", "battles", "letters", nullptr};
         *key; key++)
        flag(options, *key, field_text(options, *key));
    return options;
}

/* What the forms for rulings offer. */
static json_t *list_choices(const Scenario *scenario, const json_t *report)
{
    const RuleSystem *rules = scenario->rules;
    json_t *choices = json_pack(
        "{s[] s[] s[] s[] s[] s[] s[] sb sb sb}", "stores", "sides", "kinds", "fields", "settings",
        "units", "towns", "has_table", rules->tabletop_losses != nullptr, "has_depots",
        rules->keeps_depots, "has_reserves", rules->keeps_reserve != nullptr);
    for (const Side *side = scenario->sides; side < scenario->sides + scenario->side_count; side++)
        json_array_append_new(json_object_get(choices, "sides"),
                              json_pack("{ss ss}", "id", side->id, "name", side->name));
    for (int i = 0; i < rules->kind_count; i++)
        json_array_append_new(json_object_get(choices, "kinds"), json_string(rules->kinds[i].name));
    for (int i = 0; i < rules->unit_field_count; i++)
        json_array_append_new(
            json_object_get(choices, i < rules->store_count ? "stores" : "fields"),
            json_string(rules->unit_fields[i].name));
    for (int i = 0; i < rules->setting_count; i++)
        json_array_append_new(json_object_get(choices, "settings"),
                              json_string(rules->settings[i].name));
    for (const char *const *list = (const char *const[]){"units", "towns", nullptr}; *list; list++)
        if (json_array_size(json_object_get(report, *list)) <= SUGGESTIONS_MAX)
            json_array_extend(json_object_get(choices, *list), json_object_get(report, *list));
    return choices;
}

static void mark_mail(json_t *mail)
{
    json_t *failures = json_array();
    EACH_ITEM (sent, mail, "outbox") {
        json_object_set_new(sent, "failed", json_boolean(field_is(sent, "status", "failed")));
        if (field_text(sent, "error"))
            json_array_append(failures, sent);
    }
    json_object_set_new(mail, "failures", failures);
}

static void mark_desk(json_t *desk, const Visit *visit)
{
    int awaited = 0;
    EACH_ITEM (seat, desk, "seats") {
        g_autofree char *query = g_uri_escape_string(field_text(seat, "id"), nullptr, false);
        json_t *refused = json_object_get(json_object_get(seat, "sheet"), "refused");
        json_object_update_new(seat, json_pack("{ss sO?}", "query", query, "refused",
                                               json_integer_value(refused) ? refused : nullptr));
        flag(seat, "is", field_text(seat, "state"));
        awaited += field_flag(seat, "is_awaited") || field_flag(seat, "is_late");
    }
    EACH_ITEM (ruling, desk, "rulings")
        json_object_set_new(ruling, "can_withdraw",
                            json_boolean(json_object_get(ruling, "changes") &&
                                         !field_flag(ruling, "superseded") &&
                                         field_number(ruling, "day") == visit->campaign->day));
    mark_mail(desk);
    json_object_set_new(desk, "awaited", awaited ? json_integer(awaited) : json_false());
}

static json_t *gather_desk(Visit *visit, const json_t *report, GError **error)
{
    static json_t *(*const parts[])(Visit *, GError **) = {
        attendance_survey, rulings_list, rulings_list_battles, gms_list, post_describe};
    const Campaign *campaign = visit->campaign;
    g_autoptr(json_t) desk = json_pack(
        "{so so sb sb sb ss? si sb}", "options", describe_options(campaign), "choices",
        list_choices(visit->scenario, report), "fogged", visit->fogged, "closed",
        campaign_is_closed(campaign), "for_review", campaign->hold == HOLD_REVIEW, "failure",
        campaign->hold == HOLD_FAILURE && !visit->fogged ? campaign->hold_reason : nullptr,
        "last_day", campaign->day - 1, "has_history", campaign->day > 1);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (json_object_update_new(desk, parts[i](visit, error)) != 0)
            return nullptr;
    mark_desk(desk, visit);
    return g_steal_pointer(&desk);
}

/* Unless the address names a day, it shows a held day as it came out, or else this morning. */
static bool get_gm_page(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    int day = campaign_is_closed(visit->campaign) && !visit->fogged ? DAY_PREVIEW : DAY_MORNING;
    Eyes eyes;
    const char *as = exchange_query(exchange, "as");
    if ((exchange->arguments[1] && !pages_find_day(exchange, &day, error)) ||
        !reports_find_eyes(visit, as && *as ? as : nullptr, &eyes, error))
        return false;
    g_autoptr(json_t) report = reports_read(visit, day, eyes, REPORT_FOR_A_MAP, error);
    g_autoptr(json_t) model = report ? pages_day_model(exchange, "gm", report, error) : nullptr;
    json_t *desk = model ? gather_desk(visit, report, error) : nullptr;
    if (!desk)
        return false;
    if (field_text(report, "preview"))
        flag(model, "preview", field_text(report, "preview"));
    json_object_update_new(model, json_pack("{so sb}", "gm", desk, "borrowed", eyes.audience >= 0));
    return pages_reply(exchange, "gm", g_steal_pointer(&model));
}

static bool get_battle_page(Exchange *exchange, GError **error)
{
    Visit *visit = exchange->visit;
    g_autoptr(json_t) list = rulings_list_battles(visit, error);
    json_t *found = nullptr;
    EACH_ITEM (battle, list, "battles")
        if (field_square(battle) == square_parse(exchange->arguments[1]) &&
            (!found || field_flag(found, "decided")))
            found = battle;
    if (!found)
        return list && FAIL(error, PROBLEM_NOT_FOUND, "No battle there is waiting for its result.");
    g_autofree char *field = battle_sheet_svg(found, visit->scenario);
    json_object_set_new(found, "picture", json_string(field));
    pages_add_schedule(found, visit->campaign);
    return pages_reply(exchange, "battle", json_incref(found));
}

const HttpRoute gm_page_routes[] = {
    {"GET", "/c/*/gm", SCOPE_GM, get_gm_page, nullptr},
    {"GET", "/c/*/gm/*", SCOPE_GM, get_gm_page, nullptr},
    {"GET", "/c/*/battles/*", SCOPE_GM, get_battle_page, nullptr},
    {},
};
