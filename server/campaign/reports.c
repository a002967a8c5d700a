#include "server/campaign/reports.h"

#include "server/render/report.h"
#include "server/store/sheets.h"

Audience reports_own_audience(const Visit *visit)
{
    if (visit->role == ROLE_SEAT)
        return visit->scenario->seats[visit->tenure.seat].side;
    bool sees_all = visit->role == ROLE_GM || visit->campaign->status == STATUS_FINISHED;
    return sees_all ? AUDIENCE_GM : AUDIENCE_PUBLIC;
}

bool reports_find_audience(const Visit *visit, const char *name, Audience *audience, GError **error)
{
    SideId side = scenario_find_side(visit->scenario, name);
    if (g_str_equal(name, "gm") || g_str_equal(name, "public"))
        *audience = g_str_equal(name, "gm") ? AUDIENCE_GM : AUDIENCE_PUBLIC;
    else if (side != NONE)
        *audience = side;
    else
        return FAIL(error, PROBLEM_NOT_FOUND, "This campaign has no side \"%s\".", name);
    if (*audience == AUDIENCE_PUBLIC || *audience == reports_own_audience(visit) ||
        visit->role == ROLE_GM || visit->campaign->status == STATUS_FINISHED)
        return true;
    return FAIL(error, PROBLEM_FORBIDDEN, "What others know is secret until the campaign ends.");
}

static bool add_own_sheet(const Visit *visit, json_t *report, int day, GError **error)
{
    g_autoptr(FiledSheet) sheet = NULL;
    if (!store_standing_sheet(visit->db, visit->campaign->id, day, visit->tenure.seat, &sheet,
                              error))
        return false;
    json_object_set_new(report, "sheet",
                        sheet
                            ? json_pack("{si ss so}", "revision", sheet->revision, "origin",
                                        sheet->origin, "errors", json_loads(sheet->errors, 0, NULL))
                            : json_null());
    return true;
}

static void add_deadline(json_t *report, const Campaign *campaign, const DayRecord *record)
{
    Instant due = record->next_deadline ? record->next_deadline : campaign->next_deadline;
    g_autofree char *local = instant_local_text(due, campaign->timezone);
    json_object_set_new(report, "next_deadline", json_string(instant_text(due).text));
    json_object_set_new(report, "next_deadline_local", json_string(local));
}

json_t *reports_read(Visit *visit, int day, Audience audience, ReportUse use, GError **error)
{
    const Campaign *campaign = visit->campaign;
    DayRecord record;
    if (day >= campaign->day)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND,
                         "Day %d has no report. The latest is that of day %d.", day,
                         campaign->day - 1);
    if (!store_find_day(visit->db, campaign->id, day, &record, error))
        return NULL;
    g_autoptr(ViewRef) view = visit_view(visit, &record, audience, error);
    if (!view)
        return NULL;
    SeatId seat = audience == reports_own_audience(visit) ? visit->tenure.seat : NONE;
    g_autoptr(json_t) report = report_json(view, seat, campaign->slug);
    if (use == REPORT_FOR_A_MAP && audience >= 0)
        report_add_reach(report, view);
    if (!view->outcome.over)
        add_deadline(report, campaign, &record);
    if (day == 0)
        return g_steal_pointer(&report);
    json_object_set_new(report, "dice_commitment", json_string(seed_commitment(&record.seed).text));
    if (seat != NONE && !add_own_sheet(visit, report, day, error))
        return NULL;
    return g_steal_pointer(&report);
}

GPtrArray *reports_history(Visit *visit, int day, int count, Audience audience, GArray **records,
                           GError **error)
{
    g_autoptr(GArray) days =
        store_list_days(visit->db, visit->campaign->id, day - count + 1, day, error);
    if (!days)
        return NULL;
    g_autoptr(GPtrArray) views = g_ptr_array_new_with_free_func((GDestroyNotify)view_unref);
    for (guint i = 0; i < days->len; i++) {
        const View *view = visit_view(visit, &g_array_index(days, DayRecord, i), audience, error);
        if (!view)
            return NULL;
        g_ptr_array_add(views, (View *)view);
    }
    if (records)
        *records = g_steal_pointer(&days);
    return g_steal_pointer(&views);
}
