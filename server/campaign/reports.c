#include "server/campaign/reports.h"

#include "server/render/report.h"
#include "server/store/sheets.h"

static Audience audience_of(const Visit *visit)
{
    if (visit->role == ROLE_SEAT)
        return visit->scenario->seats[visit->tenure.seat].side;
    bool sees_all = visit->role == ROLE_GM || visit->campaign->status == STATUS_FINISHED;
    return sees_all ? AUDIENCE_GM : AUDIENCE_PUBLIC;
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

json_t *reports_read(Visit *visit, int day, GError **error)
{
    const Campaign *campaign = visit->campaign;
    DayRecord record;
    if (day >= campaign->day)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND,
                         "Day %d has no report. The latest is that of day %d.", day,
                         campaign->day - 1);
    if (!store_find_day(visit->db, campaign->id, day, &record, error))
        return NULL;
    g_autoptr(ViewRef) view = visit_view(visit, &record, audience_of(visit), error);
    if (!view)
        return NULL;
    g_autoptr(json_t) report = report_json(view, visit->tenure.seat, campaign->slug);
    if (!view->outcome.over)
        add_deadline(report, campaign, &record);
    if (day == 0)
        return g_steal_pointer(&report);
    json_object_set_new(report, "dice_commitment", json_string(seed_commitment(&record.seed).text));
    if (visit->role == ROLE_SEAT && !add_own_sheet(visit, report, day, error))
        return NULL;
    return g_steal_pointer(&report);
}
