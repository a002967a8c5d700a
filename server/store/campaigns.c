#include "server/store/campaigns.h"

#define SELECT_CAMPAIGN                                                                            \
    "SELECT id, slug, title, day, status, hold_reason, deadline_minute, timezone, next_deadline,"  \
    " seed, quick, private, gm_email, require_signatures, reminder_hours FROM campaigns"

const char *const status_names[] = {"open", "held", "paused", "finished", NULL};

void campaign_free(Campaign *campaign)
{
    g_free(campaign->slug);
    g_free(campaign->title);
    g_free(campaign->hold_reason);
    g_free(campaign->timezone);
    g_free(campaign->gm_email);
    g_free(campaign);
}

static Campaign *read_campaign(Row row)
{
    Campaign *campaign = g_new0(Campaign, 1);
    campaign->id = row_int(&row);
    campaign->slug = row_text(&row);
    campaign->title = row_text(&row);
    campaign->day = (int)row_int(&row);
    g_autofree char *status = row_text(&row);
    while (campaign->status < STATUS_FINISHED &&
           !g_str_equal(status_names[campaign->status], status))
        campaign->status++;
    campaign->hold_reason = row_text(&row);
    campaign->deadline_minute = (int)row_int(&row);
    campaign->timezone = row_text(&row);
    campaign->next_deadline = row_time(&row);
    row_array(&row, campaign->seed.bytes, SEED_BYTES);
    campaign->quick = row_int(&row);
    campaign->hidden = row_int(&row);
    campaign->gm_email = row_text(&row);
    campaign->require_signatures = row_int(&row);
    campaign->reminder_hours = (int)row_int(&row);
    return campaign;
}

Campaign *store_find_campaign(Db *db, const char *slug, Lock lock, GError **error)
{
    static const char *const statements[] = {
        [LOCK_NONE] = (SELECT_CAMPAIGN " WHERE slug = $1"),
        [LOCK_SHARED] = (SELECT_CAMPAIGN " WHERE slug = $1 FOR SHARE"),
        [LOCK_EXCLUSIVE] = (SELECT_CAMPAIGN " WHERE slug = $1 FOR NO KEY UPDATE"),
    };
    g_autoptr(Rows) rows = QUERY(db, error, statements[lock], V_TEXT(slug));
    if (!rows)
        return NULL;
    if (rows_count(rows) == 0)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, NO_SUCH_CAMPAIGN, slug);
    return read_campaign(rows_at(rows, 0));
}

Campaign *store_read_campaign(Db *db, gint64 id, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error, SELECT_CAMPAIGN " WHERE id = $1", V_INT(id));
    if (rows && rows_count(rows) == 0)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "There is no such campaign.");
    return rows ? read_campaign(rows_at(rows, 0)) : NULL;
}

GPtrArray *store_list_campaigns(Db *db, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, SELECT_CAMPAIGN " WHERE NOT private ORDER BY id DESC", V_NONE);
    if (!rows)
        return NULL;
    GPtrArray *campaigns = g_ptr_array_new_with_free_func((GDestroyNotify)campaign_free);
    for (int i = 0; i < rows_count(rows); i++)
        g_ptr_array_add(campaigns, read_campaign(rows_at(rows, i)));
    return campaigns;
}

bool store_claim_due_campaign(Db *db, Instant now, Campaign **campaign, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error,
                                 SELECT_CAMPAIGN " WHERE status = 'open' AND next_deadline <= $1"
                                                 " ORDER BY next_deadline LIMIT 1"
                                                 " FOR NO KEY UPDATE SKIP LOCKED",
                                 V_TIME(now));
    *campaign = rows && rows_count(rows) > 0 ? read_campaign(rows_at(rows, 0)) : NULL;
    return rows;
}

bool store_next_deadline(Db *db, Instant *deadline, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, "SELECT min(next_deadline) FROM campaigns WHERE status = 'open'", V_NONE);
    if (!rows)
        return false;
    Row row = rows_at(rows, 0);
    *deadline = row_time(&row);
    return true;
}

bool store_add_campaign(Db *db, Campaign *campaign, GBytes *scenario, GError **error)
{
    g_autoptr(Rows) rows = QUERY(
        db, error,
        "WITH added AS (INSERT INTO campaigns (slug, title, day, status, deadline_minute,"
        "  timezone, next_deadline, seed, quick, private)"
        "  VALUES ($1, $2, 1, 'open', $3, $4, $5, $6, $7, $8)"
        "  ON CONFLICT (slug) DO NOTHING RETURNING id)"
        " INSERT INTO scenarios SELECT id, $9 FROM added RETURNING campaign",
        V_TEXT(campaign->slug), V_TEXT(campaign->title), V_INT(campaign->deadline_minute),
        V_TEXT(campaign->timezone), V_TIME(campaign->next_deadline), V_ARRAY(campaign->seed.bytes),
        V_BOOL(campaign->quick), V_BOOL(campaign->hidden), V_BYTES(scenario));
    if (!rows)
        return false;
    if (rows_count(rows) == 0)
        return FAIL(error, PROBLEM_CONFLICT, "There is already a campaign \"%s\".", campaign->slug);
    Row row = rows_at(rows, 0);
    campaign->id = row_int(&row);
    return store_save_campaign(db, campaign, error);
}

bool store_save_campaign(Db *db, const Campaign *campaign, GError **error)
{
    return EXECUTE(
        db, error,
        "UPDATE campaigns SET day = $2, status = $3, hold_reason = $4,"
        " deadline_minute = $5, timezone = $6, next_deadline = $7, seed = $8, quick = $9,"
        " private = $10, gm_email = $11, require_signatures = $12, reminder_hours = $13"
        " WHERE id = $1",
        V_INT(campaign->id), V_INT(campaign->day), V_TEXT(status_names[campaign->status]),
        V_TEXT(campaign->hold_reason), V_INT(campaign->deadline_minute), V_TEXT(campaign->timezone),
        V_TIME(campaign->next_deadline), V_ARRAY(campaign->seed.bytes), V_BOOL(campaign->quick),
        V_BOOL(campaign->hidden), V_TEXT(campaign->gm_email), V_BOOL(campaign->require_signatures),
        V_INT(campaign->reminder_hours));
}

GBytes *store_read_scenario(Db *db, gint64 campaign, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, "SELECT document FROM scenarios WHERE campaign = $1", V_INT(campaign));
    if (!rows)
        return NULL;
    Row row = rows_at(rows, 0);
    return row_bytes(&row);
}
