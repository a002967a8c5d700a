#include "server/campaign/publish.h"

#include "server/campaign/attendance.h"
#include "server/campaign/journal.h"
#include "server/campaign/letters.h"
#include "server/campaign/schedule.h"
#include "server/render/report.h"
#include "server/store/outbox.h"

/* A sheet filed for a later day, or before a ruling, may not read now as its receipt said. */
static bool note_rereadings(Visit *visit, const Run *run, GError **error)
{
    json_t *entries = json_array();
    EACH (const FiledSheet, sheet, run->sheets) {
        const Orders *orders = run->table->orders->pdata[sheet_index];
        if (orders->errors->len == 0 && g_str_equal(sheet->errors, "[]"))
            continue;
        g_autoptr(json_t) now = report_line_errors(orders);
        g_autoptr(json_t) then = json_loads(sheet->errors, 0, nullptr);
        if (!json_equal(now, then))
            json_array_append_new(
                entries, journal_entry(visit, ENTRY_REREADING,
                                       json_pack("{sO s[o] sb}", "errors", now, "to",
                                                 entry_reader_seat(visit->scenario, orders->seat),
                                                 "fleeting", true)));
    }
    return journal_add_all(visit, entries, error);
}

bool publish_day(Visit *visit, const Run *run, GError **error)
{
    Campaign *campaign = visit->campaign;
    Evening evening = {run->evening, run->dice.rolls};
    if (!note_rereadings(visit, run, error) || !letters_despatch(visit, run, error) ||
        !attendance_take(visit, run, error) ||
        !journal_seal(visit, RECORD_DAY, &evening, json_object(), error))
        return false;

    bool over = run->evening->outcome.over;
    campaign->day++;
    campaign->lapsed = false;
    if (over || campaign->status == STATUS_HELD)
        campaign_set_status(campaign, over ? STATUS_FINISHED : STATUS_OPEN);
    schedule_next_deadline(campaign, visit->service->clock());
    return store_save_campaign(visit->db, campaign, error) &&
           store_queue_reports(visit->db, campaign, run->evening->day, true, error) &&
           (!over || store_tell_gms(
                         visit->db, campaign,
                         "The campaign is over. Its replay is open to all who may see it.", error));
}
