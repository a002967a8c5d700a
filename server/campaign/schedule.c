#include "server/campaign/schedule.h"

#include "rules/core/system.h"
#include "server/base/text.h"
#include "server/campaign/gms.h"
#include "server/campaign/journal.h"
#include "server/campaign/nightly.h"
#include "server/campaign/options.h"
#include "server/campaign/rollback.h"
#include "server/render/fields.h"

enum { EXTENSION_HOURS_MAX = 24 * 90 };

/* However late or early a day resolves, the next is open at least this long. */
static constexpr GTimeSpan least_notice = 6 * G_TIME_SPAN_HOUR;

Instant schedule_deadline_after(const Campaign *campaign, Instant after)
{
    do
        after = deadline_after(after, campaign->deadline_minute, campaign->timezone);
    while (!(campaign->weekdays & 1 << instant_weekday(after, campaign->timezone)));
    return after;
}

void schedule_next_deadline(Campaign *campaign, Instant now)
{
    campaign->next_deadline = schedule_deadline_after(campaign, now + least_notice);
}

static int time_out_hours(const Campaign *campaign)
{
    if (!campaign_is_closed(campaign))
        return 0;
    return campaign->hold == HOLD_REVIEW ? campaign->review_hours : campaign->tabletop_hours;
}

void schedule_time_out(Campaign *campaign, Instant now)
{
    int hours = time_out_hours(campaign);
    campaign->release_at = hours ? now + hours * G_TIME_SPAN_HOUR : 0;
}

/* A deadline that is already past means now, and so is not taken for one missed in downtime. */
static void move_deadline(Campaign *campaign, const Node *root, Instant now)
{
    const char *next = node_name(root, "next_deadline", nullptr);
    if (next && !instant_parse(next, &campaign->next_deadline))
        node_fault(root, "next_deadline",
                   "\"%s\" is not a time with its offset, such as \"2027-03-01T22:00:00+01:00\".",
                   next);
    int hours = node_number(root, "extend_hours", 1, EXTENSION_HOURS_MAX, 0);
    if (!next && !hours)
        return;
    campaign->next_deadline = MAX(campaign->next_deadline, now) + hours * G_TIME_SPAN_HOUR;
    if (campaign_is_closed(campaign))
        node_fault(root, next ? "next_deadline" : "extend_hours",
                   "the day is closed and held. To take orders for it again, also set \"status\" "
                   "to \"open\".");
}

static bool change_status(Visit *visit, const Node *root, GError **error)
{
    Campaign *campaign = visit->campaign;
    int status =
        node_choice(root, "status", (const char *const[]){"open", "paused", nullptr}, NONE);
    if (status == NONE || root->faults->len > 0)
        return true;
    if (campaign_is_closed(campaign) && status != 0)
        return FAIL(error, PROBLEM_CONFLICT,
                    "Day %d is already held. To keep it so, set its time-out to 0 hours.",
                    campaign->day);
    if (campaign_is_closed(campaign))
        return rollback_reopen(visit, campaign->day, nullptr, error);
    if (status == 0 && campaign->status != STATUS_OPEN &&
        campaign->next_deadline <= visit->service->clock())
        schedule_next_deadline(campaign, visit->service->clock());
    campaign_set_status(campaign, status == 0 ? STATUS_OPEN : STATUS_PAUSED);
    return true;
}

/* Of a deadline that is all but here, the report will tell them soon enough. */
static bool tell_players(Visit *visit, const Campaign *before, GError **error)
{
    const Campaign *campaign = visit->campaign;
    if (campaign->status == STATUS_PAUSED && before->status != STATUS_PAUSED)
        return journal_broadcast(visit, "The campaign is paused",
                                 "The GM has stopped the clock. You may still send orders.", error);
    if (campaign->status != STATUS_OPEN || campaign_is_closed(before) ||
        (before->status == STATUS_OPEN && campaign->next_deadline == before->next_deadline) ||
        campaign->next_deadline < visit->service->clock() + G_TIME_SPAN_MINUTE)
        return true;
    g_autofree char *deadline = instant_local_text(campaign->next_deadline, campaign->timezone);
    g_autofree char *text = g_strdup_printf("Day %d now closes on %s.", campaign->day, deadline);
    return journal_broadcast(
        visit, before->status == STATUS_OPEN ? "A new deadline" : "The campaign goes on", text,
        error);
}

/* A GM who plays could gain by any of these, such as by closing a day before the enemy has ordered.
 */
static bool announce_changes(Visit *visit, const Campaign *before, json_t *options_before,
                             GError **error)
{
    g_autoptr(json_t) options = options_describe(visit->campaign);
    g_autoptr(GString) deed = g_string_new(nullptr);
    if (visit->campaign->next_deadline < before->next_deadline)
        g_string_append(deed, "brought the deadline forward");
    const char *name;
    json_t *value;
    json_object_foreach (options, name, value) {
        g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
        if (!json_equal(value, json_object_get(options_before, name)))
            g_string_append_printf(deed, "%sset %s to %s", deed->len ? ", and " : "", name, text);
    }
    return deed->len == 0 || journal_announce(visit, deed->str, error);
}

static bool change_own_address(const Visit *visit, const Form *form, GError **error)
{
    if (!json_object_get(form->root.json, "gm_email"))
        return true;
    g_autoptr(Gm) gm = gms_own(visit, error);
    if (gm)
        form_read_email(&form->root, "gm_email", &gm->email);
    return gm && form_check(form, error) &&
           store_save_gm(visit->db, visit->campaign->id, gm, error);
}

bool campaign_change(Visit *visit, json_t *changes, GError **error)
{
    if (!visit_require(visit, ROLE_GM, error) || !visit_lock(visit, LOCK_EXCLUSIVE, error))
        return false;
    bool only_privacy = json_object_size(changes) == 1 && json_object_get(changes, "private");
    if (!only_privacy && !visit_require_running(visit, error))
        return false;

    Campaign *campaign = visit->campaign;
    Instant now = visit->service->clock();
    Campaign before = *campaign;
    g_autoptr(json_t) options_before = options_describe(campaign);
    g_auto(Form) form = form_open(changes);
    options_read(
        campaign, &form.root,
        (const char *const[]){"status", "next_deadline", "extend_hours", "gm_email", nullptr});
    if (campaign->tabletop && !visit->scenario->rules->tabletop_losses)
        node_fault(&form.root, "battles", "these rules have no battles for the table.");
    if (campaign->deadline_minute != before.deadline_minute ||
        campaign->weekdays != before.weekdays ||
        !field_is(options_before, "timezone", campaign->timezone))
        schedule_next_deadline(campaign, now);
    if (time_out_hours(campaign) != time_out_hours(&before))
        schedule_time_out(campaign, now);
    if (!change_status(visit, &form.root, error))
        return false;
    move_deadline(campaign, &form.root, now);

    bool hold_may_lift = campaign_is_closed(campaign) && (campaign->review != before.review ||
                                                          campaign->tabletop != before.tabletop);
    return form_check(&form, error) && change_own_address(visit, &form, error) &&
           store_save_campaign(visit->db, campaign, error) && tell_players(visit, &before, error) &&
           announce_changes(visit, &before, options_before, error) &&
           (!hold_may_lift || nightly_advance(visit, ADVANCE_AS_USUAL, error)) &&
           db_commit(visit->db, error);
}
