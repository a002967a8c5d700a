#include "server/campaign/schedule.h"

#include "server/render/report.h"

/* However late or early a day resolves, the next is open at least this long. */
static const GTimeSpan least_notice = 6 * G_TIME_SPAN_HOUR;

void schedule_read(Campaign *campaign, const Node *root)
{
    const char *deadline = node_name(root, "deadline", NULL);
    if (deadline && !time_of_day_parse(deadline, &campaign->deadline_minute))
        node_fault(root, "deadline", "\"%s\" is not a 24-hour time such as \"22:00\".", deadline);
    const char *zone = node_name(root, "timezone", NULL);
    if (zone && !timezone_exists(zone)) {
        node_fault(root, "timezone", "\"%s\" is not a time zone such as \"Europe/Madrid\".", zone);
    } else if (zone) {
        g_free(campaign->timezone);
        campaign->timezone = g_strdup(zone);
    }
    campaign->quick = node_switch(root, "quick", campaign->quick);
    campaign->hidden = node_switch(root, "private", campaign->hidden);
    campaign->require_signatures =
        node_switch(root, "require_signatures", campaign->require_signatures);
    campaign->reminder_hours =
        node_number(root, "reminder_hours", 0, REMINDER_HOURS_MAX, campaign->reminder_hours);
    form_read_email(root, "gm_email", &campaign->gm_email);
}

void schedule_next_deadline(Campaign *campaign, Instant now)
{
    campaign->next_deadline =
        deadline_after(now + least_notice, campaign->deadline_minute, campaign->timezone);
}

static json_t *summarise(const Campaign *campaign)
{
    bool finished = campaign->status == STATUS_FINISHED;
    return json_pack("{ss ss si si ss ss? ss?}", "slug", campaign->slug, "title", campaign->title,
                     "day", campaign->day, "latest_report", campaign->day - 1, "status",
                     status_names[campaign->status], "next_deadline",
                     finished ? NULL : instant_text(campaign->next_deadline).text,
                     "dice_commitment", finished ? NULL : seed_commitment(&campaign->seed).text);
}

json_t *campaign_list(Service *service, GError **error)
{
    g_autoptr(Db) db = pool_take(service->pool, "/list", error);
    g_autoptr(GPtrArray) campaigns = db ? store_list_campaigns(db, error) : NULL;
    if (!campaigns)
        return NULL;
    json_t *list = json_array();
    EACH (const Campaign, campaign, campaigns)
        json_array_append_new(list, summarise(campaign));
    return json_pack("{so}", "campaigns", list);
}

static void add_players(json_t *description, const Scenario *scenario)
{
    json_t *sides = json_array();
    json_t *seats = json_array();
    for (const Side *side = scenario->sides; side < scenario->sides + scenario->side_count; side++)
        json_array_append_new(sides, report_side(scenario, side));
    for (const Seat *seat = scenario->seats; seat < scenario->seats + scenario->seat_count; seat++)
        json_array_append_new(seats, json_pack("{ss ss ss}", "id", seat->id, "name", seat->name,
                                               "side", scenario->sides[seat->side].id));
    json_object_set_new(description, "sides", sides);
    json_object_set_new(description, "seats", seats);
}

/* Seeds would give hidden rolls away, so they are shown only at the end. */
static bool add_ending(Visit *visit, json_t *description, GError **error)
{
    g_autoptr(GArray) days = store_list_days(visit->db, visit->campaign->id, 0, DAYS_MAX, error);
    g_autoptr(ViewRef) last =
        days ? visit_view(visit, &g_array_index(days, DayRecord, days->len - 1), AUDIENCE_PUBLIC,
                          error)
             : NULL;
    if (!last)
        return false;
    json_t *seeds = json_array();
    for (guint day = 1; day < days->len; day++)
        json_array_append_new(seeds,
                              json_pack("{si ss}", "day", day, "seed",
                                        seed_hex(&g_array_index(days, DayRecord, day).seed).text));
    SideId winner = last->outcome.winner;
    json_object_update_new(description,
                           json_pack("{ss? so}", "winner",
                                     winner == NONE ? NULL : visit->scenario->sides[winner].id,
                                     "dice_seeds", seeds));
    return true;
}

json_t *campaign_describe(Visit *visit, GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autofree char *server_key = public_key_line(&visit->service->key.public_key);
    g_autoptr(json_t) description = summarise(campaign);
    json_object_update_new(
        description, json_pack("{ss si so ss sb sb ss ss*}", "rules", visit->scenario->rules->name,
                               "days", visit->scenario->days, "deadline",
                               json_sprintf("%02d:%02d", campaign->deadline_minute / 60,
                                            campaign->deadline_minute % 60),
                               "timezone", campaign->timezone, "quick", campaign->quick, "private",
                               campaign->hidden, "server_key", server_key, "hold_reason",
                               visit->role == ROLE_GM ? campaign->hold_reason : NULL));
    json_object_update_new(
        description, json_pack("{sb si ss*}", "require_signatures", campaign->require_signatures,
                               "reminder_hours", campaign->reminder_hours, "gm_email",
                               visit->role == ROLE_GM ? campaign->gm_email : NULL));
    add_players(description, visit->scenario);
    if (campaign->status == STATUS_FINISHED && !add_ending(visit, description, error))
        return NULL;
    return g_steal_pointer(&description);
}

static void apply_changes(Campaign *campaign, const Node *root, Instant now)
{
    static const char *const choices[] = {"open", "paused", NULL};
    if (!NODE_OBJECT(root, "next_deadline", "status", SCHEDULE_FIELDS))
        return;
    schedule_read(campaign, root);
    bool overdue = false;
    if (node_has(root, "status")) {
        bool opens = node_choice(root, "status", choices, 0) == 0;
        overdue = opens && campaign->status != STATUS_OPEN && campaign->next_deadline <= now;
        campaign->status = opens ? STATUS_OPEN : STATUS_PAUSED;
        g_clear_pointer(&campaign->hold_reason, g_free);
    }
    if (overdue || node_has(root, "deadline") || node_has(root, "timezone"))
        schedule_next_deadline(campaign, now);
    const char *next = node_name(root, "next_deadline", NULL);
    if (next && !instant_parse(next, &campaign->next_deadline))
        node_fault(root, "next_deadline",
                   "\"%s\" is not a time with its offset, such as \"2027-03-01T22:00:00+01:00\".",
                   next);
}

bool campaign_change(Visit *visit, json_t *changes, GError **error)
{
    if (!visit_require(visit, ROLE_GM, error) || !visit_lock(visit, LOCK_EXCLUSIVE, error))
        return false;
    bool only_privacy = json_object_size(changes) == 1 && json_object_get(changes, "private");
    if (visit->campaign->status == STATUS_FINISHED && !only_privacy)
        return FAIL(error, PROBLEM_CONFLICT, "The campaign is over.");
    g_auto(Form) form = form_open(changes);
    apply_changes(visit->campaign, &form.root, visit->service->clock());
    return form_check(&form, error) && store_save_campaign(visit->db, visit->campaign, error) &&
           db_commit(visit->db, error);
}
