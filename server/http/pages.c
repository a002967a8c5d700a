#include "server/http/pages.h"

#include "server/campaign/reports.h"
#include "server/http/session.h"
#include "server/render/fields.h"
#include "server/render/page_report.h"

/* A long campaign links to this many days on each side of the one shown, and to both ends. */
enum { NEARBY_DAYS = 10 };

static void add_campaign(json_t *model, const Exchange *exchange, const Visit *visit)
{
    const char *slug = visit->campaign->slug;
    templates_add_wording(model, visit->scenario->rules);
    json_object_update_missing_new(
        model,
        json_pack("{ss ss ss sb sb sb sb}", "slug", slug, "title", visit->scenario->title, "rules",
                  visit->scenario->rules->name, "finished",
                  visit->campaign->status == STATUS_FINISHED, "private", visit->campaign->hidden,
                  "has_seat", session_token_for(exchange, slug, ROLE_SEAT) != nullptr, "has_gm",
                  session_token_for(exchange, slug, ROLE_GM) != nullptr));
}

bool pages_reply(Exchange *exchange, const char *page, json_t *model)
{
    if (!model)
        return false;
    g_autoptr(json_t) owned = model;
    const Templates *templates = exchange->service->templates;
    json_object_set_new(owned, "static", json_sprintf("/static/%s", templates_version(templates)));
    if (exchange->visit)
        add_campaign(owned, exchange, exchange->visit);
    return exchange_reply(exchange, 200, TYPE_HTML,
                          text_to_bytes(templates_render(templates, page, owned)));
}

void pages_reply_problem(Exchange *exchange, Problem problem, const char *detail)
{
    const char *flag = "other";
    if (problem == PROBLEM_GONE)
        flag = "gone";
    else if (problem == PROBLEM_UNAUTHENTICATED)
        flag = "signed_out";
    else if (problem == PROBLEM_NOT_FOUND)
        flag = "not_found";
    else if (problem >= PROBLEM_INTERNAL)
        flag = "our_fault";
    pages_reply(exchange, "problem", json_pack("{ss sb}", "detail", detail, flag, true));
    exchange->status = problem;
}

bool pages_find_day(const Exchange *exchange, int *day, GError **error)
{
    const char *name = exchange->arguments[1];
    *day = exchange->visit->campaign->day - 1;
    if (!name || g_str_equal(name, "latest"))
        return true;
    *day = g_str_equal(name, "morning") ? DAY_MORNING : DAY_PREVIEW;
    return g_str_equal(name, "morning") || g_str_equal(name, "preview") ||
           exchange_number(exchange, 1, day, error);
}

json_t *pages_day_model(Exchange *exchange, const char *base, const json_t *report, GError **error)
{
    Visit *visit = exchange->visit;
    const Campaign *campaign = visit->campaign;
    int day = (int)field_number(report, "day");
    json_t *word =
        reports_messages(visit, reports_own_eyes(visit), campaign->day, campaign->day, error);
    if (!word)
        return nullptr;
    json_t *model = page_report(report, visit->scenario);
    json_object_update_new(model, json_pack("{sb sb so}", "earlier", day < campaign->day - 1,
                                            "has_word", json_array_size(word) > 0, "word", word));
    pages_add_days(model, visit, base, day);
    pages_add_schedule(model, campaign);
    session_set(exchange, campaign->slug, visit->role, session_token(exchange, visit->role));
    return model;
}

json_t *pages_list_seats(const Scenario *scenario, SeatId except)
{
    json_t *seats = json_array();
    for (SeatId seat = 0; seat < scenario->seat_count; seat++)
        if (seat != except)
            json_array_append_new(seats, json_pack("{ss ss}", "id", scenario->seats[seat].id,
                                                   "command", scenario->seats[seat].name));
    return seats;
}

void pages_add_days(json_t *model, const Visit *visit, const char *base, int day)
{
    json_t *links = json_array();
    int latest = visit->campaign->day - 1;
    for (int other = 0; other <= latest; other++)
        if (other == 0 || other == latest || ABS(other - day) <= NEARBY_DAYS)
            json_array_append_new(
                links, json_pack("{so so sb}", "href",
                                 json_sprintf("/c/%s/%s/%d", visit->campaign->slug, base, other),
                                 "label", other ? json_integer(other) : json_string("Eve"),
                                 "current", other == day));
    json_object_set_new(model, "day_links", links);
}

void pages_add_schedule(json_t *model, const Campaign *campaign)
{
    g_autofree char *local = instant_local_text(campaign->next_deadline, campaign->timezone);
    json_object_update_new(
        model,
        json_pack("{si ss ss sb sb sb sb ss?}", "open_day", campaign->day, "deadline",
                  instant_text(campaign->next_deadline).text, "deadline_local", local,
                  status_names[campaign->status], true, "quick", campaign->early == EARLY_ORDERED,
                  "takes_ready", campaign->early == EARLY_READY, "for_battle",
                  campaign->hold == HOLD_BATTLE, "release_at",
                  campaign->release_at ? instant_text(campaign->release_at).text : nullptr));
}
