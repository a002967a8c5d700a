#include "server/campaign/rollback.h"

#include "server/base/text.h"
#include "server/campaign/journal.h"
#include "server/campaign/letters.h"
#include "server/campaign/schedule.h"
#include "server/store/outbox.h"
#include "server/store/records.h"

bool rollback_reopen(Visit *visit, int day, const char *reason, GError **error)
{
    Campaign *campaign = visit->campaign;
    bool goes_back = day < campaign->day;
    const char *exposure = "";
    if (campaign->status == STATUS_FINISHED)
        exposure = " The campaign had ended, so every secret has been open to everyone.";
    else if (visit->fogged && campaign->tabletop && campaign_is_closed(campaign))
        exposure = " The GM, who also plays, could read its battle sheets.";
    if (!store_supersede(visit->db, campaign, day, goes_back, error))
        return false;
    campaign->day = day;
    campaign->lapsed = false;
    if (campaign->status != STATUS_PAUSED)
        campaign_set_status(campaign, STATUS_OPEN);
    schedule_next_deadline(campaign, visit->service->clock());

    json_t *text = json_sprintf(
        "Day %d is open for orders again, with new dice. The sheets that were sent for it "
        "stand%s.%s",
        day,
        goes_back ? ", but its reports, and every later day's sheets, rulings and reports, are void"
                  : "",
        exposure);
    json_t *entry = journal_entry(
        visit, "rollback",
        json_pack("{so so so ss* s[s]}", "by", journal_author(visit), "heading",
                  json_sprintf(goes_back ? "The GM has rolled the campaign back to day %d"
                                         : "The GM has reopened day %d",
                               day),
                  "text", text, "reason", reason, "to", READER_PUBLIC));
    return journal_add_and_mail(visit, entry, error) &&
           journal_seal(visit, goes_back ? RECORD_ROLLBACK : RECORD_REOPENING, nullptr,
                        json_object(), error) &&
           store_save_campaign(visit->db, campaign, error) &&
           (!goes_back || store_queue_reports(visit->db, campaign, day - 1, false, error));
}

bool rollback_make(Visit *visit, json_t *request, GError **error)
{
    if (!visit_require(visit, ROLE_GM, error) || !visit_lock(visit, LOCK_EXCLUSIVE, error))
        return false;
    const Campaign *campaign = visit->campaign;
    if (visit->plays && campaign->status == STATUS_FINISHED)
        return FAIL(error, PROBLEM_FORBIDDEN,
                    "You play, and the fog lifted when the campaign ended. Only another GM or the "
                    "operator can roll it back.");
    g_auto(Form) form = form_open(request);
    NODE_OBJECT(&form.root, "to_day", "reason");
    node_require(&form.root, "to_day");
    int day = node_number(&form.root, "to_day", 1,
                          campaign->day - (campaign->status == STATUS_FINISHED), 1);
    const char *reason = letters_read_text(&form.root, "reason", REASON_CHARACTERS_MAX);
    return form_check(&form, error) && rollback_reopen(visit, day, reason, error) &&
           db_commit(visit->db, error);
}
