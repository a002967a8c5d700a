#include "server/campaign/reports.h"

#include "server/base/json_out.h"
#include "server/base/text.h"
#include "server/campaign/history.h"
#include "server/campaign/morning.h"
#include "server/campaign/running.h"
#include "server/campaign/viewing.h"
#include "server/record/entry.h"
#include "server/render/despatch.h"
#include "server/render/fields.h"
#include "server/render/gazette.h"
#include "server/render/map_svg.h"
#include "server/render/report.h"
#include "server/store/entries.h"
#include "server/store/sheets.h"

static bool sees_all(const Visit *visit)
{
    return visit->role == ROLE_GM && !visit->fogged;
}

Eyes reports_own_eyes(const Visit *visit)
{
    if (visit->role == ROLE_SEAT)
        return (Eyes){visit->scenario->seats[visit->tenure.seat].side, visit->tenure.seat};
    return sees_all(visit) || visit->campaign->status == STATUS_FINISHED ? (Eyes){AUDIENCE_GM, NONE}
                                                                         : PUBLIC_EYES;
}

bool reports_find_eyes(const Visit *visit, const char *name, Eyes *eyes, GError **error)
{
    Eyes own = *eyes = reports_own_eyes(visit);
    if (!name)
        return true;
    SideId side = scenario_find_side(visit->scenario, name);
    SeatId seat = scenario_find_seat(visit->scenario, name);
    if (g_str_equal(name, "gm") || g_str_equal(name, "public"))
        *eyes = (Eyes){g_str_equal(name, "gm") ? AUDIENCE_GM : AUDIENCE_PUBLIC, NONE};
    else if (seat != NONE && (side == NONE || sees_all(visit)))
        *eyes = (Eyes){visit->scenario->seats[seat].side, seat};
    else if (side != NONE)
        *eyes = side == own.audience ? own : (Eyes){side, NONE};
    else
        return FAIL(error, PROBLEM_NOT_FOUND, "This campaign has no side or seat \"%s\".", name);

    bool is_own = eyes->audience == own.audience && eyes->seat == own.seat;
    if (is_own || eyes->audience == AUDIENCE_PUBLIC || sees_all(visit) ||
        (visit->campaign->status == STATUS_FINISHED && eyes->seat == NONE))
        return true;
    return FAIL(error, PROBLEM_FORBIDDEN,
                eyes->seat == NONE ? "What others know is secret until the campaign ends."
                                   : "A seat's own report is for it and the GM alone.");
}

/* nullptr for one who reads everything. */
static json_t *list_readers(const Visit *visit, Eyes eyes)
{
    if (eyes.audience == AUDIENCE_GM && sees_all(visit))
        return nullptr;
    json_t *readers = json_pack("[s]", READER_PUBLIC);
    if (eyes.audience != AUDIENCE_PUBLIC || visit->fogged)
        json_array_append_new(readers, json_string(READER_SEATS));
    if (eyes.audience == AUDIENCE_GM)
        json_array_append_new(readers, json_string(READER_POSTERITY));
    if (eyes.audience >= 0)
        json_array_append_new(readers, entry_reader_side(visit->scenario, eyes.audience));
    if (eyes.seat != NONE)
        json_array_append_new(readers, entry_reader_seat(visit->scenario, eyes.seat));
    return readers;
}

/* `sheet` is the report's account of the seat's sheet, or nullptr. */
static json_t *read_messages(const Visit *visit, Eyes eyes, int first, int last, json_t *sheet,
                             GError **error)
{
    g_autoptr(json_t) readers = list_readers(visit, eyes);
    g_autoptr(json_t) entries =
        store_entries_for(visit->db, visit->campaign, readers, first, last, error);
    json_t *messages = entries ? json_array() : nullptr;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        /* The GM has a letter once, as it was sent, and no need of what a player is told about
         * missing a day. */
        bool repeats =
            !readers && (field_is(entry, "kind", "delivery") || field_is(entry, "kind", "missed"));
        if (field_is(entry, "kind", ENTRY_REREADING))
            json_object_set(sheet, "errors", json_object_get(entry, "errors"));
        else if (!repeats)
            json_array_append_new(messages, entry_message(entry));
    }
    return messages;
}

json_t *reports_messages(const Visit *visit, Eyes eyes, int first, int last, GError **error)
{
    return read_messages(visit, eyes, first, last, nullptr, error);
}

static void add_deadline(json_t *report, const Campaign *campaign, const DayRecord *record)
{
    Instant due = record->next_deadline ? record->next_deadline : campaign->next_deadline;
    g_autofree char *local = instant_local_text(due, campaign->timezone);
    json_object_set_new(report, "next_deadline", json_string(instant_text(due).text));
    json_object_set_new(report, "next_deadline_local", json_string(local));
}

static json_t *render(const Visit *visit, const View *view, Eyes eyes, ReportUse use,
                      GError **error)
{
    g_autoptr(json_t) report = report_json(view, eyes.seat, visit->campaign->slug);
    if (use == REPORT_FOR_A_MAP && eyes.audience >= 0)
        report_add_reach(report, view);
    if (view->day > 0 && eyes.seat != NONE &&
        json_object_set_new(
            report, "sheet",
            store_describe_sheet(visit->db, visit->campaign->id, view->day, eyes.seat, error)) != 0)
        return nullptr;
    json_t *messages =
        read_messages(visit, eyes, view->day, view->day, json_object_get(report, "sheet"), error);
    json_object_set_new(report, "messages", messages);
    return messages ? g_steal_pointer(&report) : nullptr;
}

static json_t *read_preview(Visit *visit, Eyes eyes, ReportUse use, GError **error)
{
    g_autoptr(Run) run =
        visit_require_whole_truth(visit, "a preview", error) && visit_require_running(visit, error)
            ? run_day(visit, RUN_TO_LOOK, error)
            : nullptr;
    if (!run)
        return nullptr;
    g_autoptr(ViewRef) view = viewing_make(run->evening, eyes.audience);
    json_t *report = render(visit, view, eyes, use, error);
    json_object_del(report, "order_sheet");
    json_object_set_new(report, "preview",
                        json_string(campaign_is_closed(visit->campaign) ? "held" : "trial"));
    return report;
}

json_t *reports_read(Visit *visit, int day, Eyes eyes, ReportUse use, GError **error)
{
    const Campaign *campaign = visit->campaign;
    if (day == DAY_PREVIEW)
        return read_preview(visit, eyes, use, error);
    if (day >= campaign->day)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND,
                         "Day %d has no report. The latest is that of day %d.%s", day,
                         campaign->day - 1,
                         day == campaign->day && sees_all(visit)
                             ? " To see the day as it would come out, ask for \"preview\"."
                             : "");
    DayRecord record;
    if (!history_find_day(visit, day == DAY_MORNING ? campaign->day - 1 : day, &record, error))
        return nullptr;
    g_autoptr(ViewRef) view = day == DAY_MORNING
                                  ? morning_view(visit, eyes.audience, error)
                                  : history_view(visit, &record, eyes.audience, error);
    json_t *report = view ? render(visit, view, eyes, use, error) : nullptr;
    if (!report)
        return nullptr;

    if (!view->outcome.over)
        add_deadline(report, campaign, &record);
    json_object_set_new(report, "record", digest_string(record.record_hash));
    if (record.day > 0)
        json_object_set_new(report, "dice_commitment",
                            json_string(seed_commitment(&record.seed).text));
    if (record.day > 0 && campaign->status == STATUS_FINISHED)
        json_object_set_new(report, "dice_seed", json_string(seed_hex(&record.seed).text));
    return report;
}

static GBytes *write_report(const json_t *report, const Scenario *scenario, ReportForm form)
{
    if (form == FORM_JSON)
        return json_out_bytes(report);
    return text_to_bytes(form == FORM_TEXT
                             ? despatch_report(report, scenario)
                             : map_svg_document(report, scenario, map_region(&scenario->map)));
}

/* It has everything that reports_read looks at, besides what never changes. */
static CacheKey key_for(const Visit *visit, int day, Eyes eyes, ReportForm form)
{
    const Campaign *campaign = visit->campaign;
    return cache_key("report %" G_GINT64_FORMAT " %d %d %" G_GINT64_FORMAT " %s %d %d %d %d %d %d",
                     campaign->id, campaign->records, campaign->status, campaign->next_deadline,
                     campaign->timezone, day, eyes.audience, eyes.seat, sees_all(visit),
                     visit->fogged, form);
}

/* Roughly what a report takes in memory. */
static size_t weigh(json_t *report)
{
    enum { ITEM_BYTES = 2048 };
    size_t items = 0;
    const char *key = nullptr;
    json_t *list = nullptr;
    json_object_foreach (report, key, list)
        items += 1 + json_array_size(list);
    return items * ITEM_BYTES;
}

/* Whoever reads the JSON or the text often wants both, so the first leaves its report for the
 * second. */
static json_t *read_plain(Visit *visit, int day, Eyes eyes, GError **error)
{
    CacheKey key = key_for(visit, day, eyes, FORM_JSON);
    json_t *report = cache_take(visit->service->reports, &key);
    if (report)
        return report;
    report = reports_read(visit, day, eyes, REPORT_PLAIN, error);
    if (report && day >= 0)
        cache_put(visit->service->reports, &key, report, weigh(report));
    return report;
}

GBytes *reports_render(Visit *visit, int day, Eyes eyes, ReportForm form, GError **error)
{
    CacheKey key = key_for(visit, day, eyes, form);
    GBytes *bytes = day >= 0 ? cache_get(visit->service->bytes, &key) : nullptr;
    if (bytes)
        return bytes;
    g_autoptr(json_t) report = form == FORM_SVG
                                   ? reports_read(visit, day, eyes, REPORT_FOR_A_MAP, error)
                                   : read_plain(visit, day, eyes, error);
    bytes = report ? write_report(report, visit->scenario, form) : nullptr;
    if (bytes && day >= 0)
        cache_put(visit->service->bytes, &key, bytes, 2 * g_bytes_get_size(bytes));
    return bytes;
}

GPtrArray *reports_history(Visit *visit, int day, int count, Audience audience, GArray **records,
                           GError **error)
{
    g_autoptr(GArray) days =
        store_list_days(visit->db, visit->campaign->id, day - count + 1, day, error);
    if (!days)
        return nullptr;
    g_autoptr(GPtrArray) views = g_ptr_array_new_with_free_func((GDestroyNotify)view_unref);
    for (guint i = 0; i < days->len; i++) {
        const View *view = history_view(visit, &g_array_index(days, DayRecord, i), audience, error);
        if (!view)
            return nullptr;
        g_ptr_array_add(views, (View *)view);
    }
    if (records)
        *records = g_steal_pointer(&days);
    return g_steal_pointer(&views);
}

/* Once a campaign is over nothing is secret, so its last issue is written from the whole truth. */
json_t *reports_gazette(Visit *visit, const View *common, GError **error)
{
    if (!common->outcome.over)
        return gazette_issue(common);
    g_autoptr(GPtrArray) truth =
        reports_history(visit, common->day, 1, AUDIENCE_GM, nullptr, error);
    if (!truth)
        return nullptr;
    /* A rollback may have come between the two reads. */
    bool stands = truth->len > 0 && ((const View *)truth->pdata[0])->outcome.over;
    return gazette_issue(stands ? truth->pdata[0] : common);
}
