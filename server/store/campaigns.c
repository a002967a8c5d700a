#include "server/store/campaigns.h"

#include "server/store/grant.h"

#define STATE                                                                                      \
    "day, status, hold, hold_reason, lapsed, next_deadline, release_at, seed, records, "           \
    "record_hash"
#define OPTIONS                                                                                    \
    "timezone, deadline_minute, weekdays, early, private, require_signatures, reminder_hours, "    \
    "review,"                                                                                      \
    " review_hours, tabletop, tabletop_hours, missed_days, instant_letters, courier_pace"
#define COLUMNS "id, slug, title, amended, " STATE ", " OPTIONS
#define SELECT_CAMPAIGN "SELECT " COLUMNS " FROM campaigns"

const char *const status_names[] = {"open", "held", "paused", "finished", nullptr};
const char *const hold_names[] = {"failure", "battle", "review", nullptr};

void campaign_set_status(Campaign *campaign, Status status)
{
    campaign->status = status;
    campaign->hold = HOLD_NONE;
    campaign->release_at = 0;
    g_clear_pointer(&campaign->hold_reason, g_free);
}

void campaign_free(Campaign *campaign)
{
    g_free(campaign->slug);
    g_free(campaign->title);
    g_free(campaign->hold_reason);
    g_free(campaign->timezone);
    g_free(campaign);
}

static Campaign *read_campaign(Row row)
{
    Campaign *campaign = g_new0(Campaign, 1);
    campaign->id = row_int(&row);
    campaign->slug = row_text(&row);
    campaign->title = row_text(&row);
    campaign->amended = row_int(&row);
    campaign->day = (int)row_int(&row);
    campaign->status = row_choice(&row, status_names, STATUS_PAUSED);
    campaign->hold = row_choice(&row, hold_names, HOLD_NONE);
    campaign->hold_reason = row_text(&row);
    campaign->lapsed = row_int(&row);
    campaign->next_deadline = row_time(&row);
    campaign->release_at = row_time(&row);
    row_array(&row, campaign->seed.bytes, SEED_BYTES);
    campaign->records = (int)row_int(&row);
    row_array(&row, campaign->record_hash.bytes, sizeof(Digest));
    campaign->timezone = row_text(&row);
    int *const options[] = {
        &campaign->deadline_minute, &campaign->weekdays,           &campaign->early,
        &campaign->hidden,          &campaign->require_signatures, &campaign->reminder_hours,
        &campaign->review,          &campaign->review_hours,       &campaign->tabletop,
        &campaign->tabletop_hours,  &campaign->missed_days,        &campaign->instant_letters,
        &campaign->courier_pace,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        *options[i] = (int)row_int(&row);
    return campaign;
}

Campaign *store_find_campaign(Db *db, const char *slug, Lock lock, GError **error)
{
    static const char *const statements[] = {
        [LOCK_NONE] = (SELECT_CAMPAIGN " WHERE slug = $1"),
        /* A shared row lock jumps the queue, so a stream of sheets would keep a GM waiting for
         * ever. Advisory locks are granted in order. */
        [LOCK_SHARED] = (SELECT_CAMPAIGN ", pg_advisory_xact_lock_shared(0, hashtext($1))"
                                         " WHERE slug = $1 FOR SHARE OF campaigns"),
        [LOCK_EXCLUSIVE] = (SELECT_CAMPAIGN ", pg_advisory_xact_lock(0, hashtext($1))"
                                            " WHERE slug = $1 FOR NO KEY UPDATE OF campaigns"),
    };
    g_autoptr(Rows) rows = QUERY(db, error, statements[lock], V_TEXT(slug));
    if (!rows)
        return nullptr;
    if (rows_count(rows) == 0)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, NO_SUCH_CAMPAIGN, slug);
    return read_campaign(rows_at(rows, 0));
}

Campaign *store_find_campaign_and_token(Db *db, const char *slug, const TokenHash *hash,
                                        Grant *grant, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error,
              "SELECT token.*, " COLUMNS " FROM campaigns LEFT JOIN (" SELECT_GRANT
              ") AS token ON true WHERE slug = $2",
              V_ARRAY(hash->bytes), V_TEXT(slug));
    if (!rows || rows_count(rows) == 0)
        return rows ? FAIL_NULL(error, PROBLEM_NOT_FOUND, NO_SUCH_CAMPAIGN, slug) : nullptr;
    Row row = rows_at(rows, 0);
    *grant = grant_read(&row);
    return read_campaign(row);
}

Campaign *store_read_campaign(Db *db, gint64 id, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error, SELECT_CAMPAIGN " WHERE id = $1", V_INT(id));
    if (rows && rows_count(rows) == 0)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "There is no such campaign.");
    return rows ? read_campaign(rows_at(rows, 0)) : nullptr;
}

GPtrArray *store_list_campaigns(Db *db, bool private_too, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, SELECT_CAMPAIGN " WHERE $1 OR NOT private ORDER BY id DESC",
              V_BOOL(private_too));
    if (!rows)
        return nullptr;
    GPtrArray *campaigns = g_ptr_array_new_with_free_func((GDestroyNotify)campaign_free);
    for (int i = 0; i < rows_count(rows); i++)
        g_ptr_array_add(campaigns, read_campaign(rows_at(rows, i)));
    return campaigns;
}

bool store_claim_due_campaign(Db *db, Instant now, Campaign **campaign, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error,
                                 SELECT_CAMPAIGN " WHERE due_at <= $1 ORDER BY due_at LIMIT 1"
                                                 " FOR NO KEY UPDATE SKIP LOCKED",
                                 V_TIME(now));
    *campaign = rows && rows_count(rows) > 0 ? read_campaign(rows_at(rows, 0)) : nullptr;
    return rows;
}

bool store_next_deadline(Db *db, Instant *deadline, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error, "SELECT min(due_at) FROM campaigns", V_NONE);
    if (!rows)
        return false;
    Row row = rows_at(rows, 0);
    *deadline = row_time(&row);
    return true;
}

bool store_add_campaign(Db *db, Campaign *campaign, GBytes *scenario, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error,
              "WITH added AS (INSERT INTO campaigns (slug, title, next_deadline, seed)"
              "  VALUES ($1, $2, $3, $4) ON CONFLICT (slug) DO NOTHING RETURNING id)"
              " INSERT INTO scenarios SELECT id, $5 FROM added RETURNING campaign",
              V_TEXT(campaign->slug), V_TEXT(campaign->title), V_TIME(campaign->next_deadline),
              V_ARRAY(campaign->seed.bytes), V_BYTES(scenario));
    if (!rows)
        return false;
    if (rows_count(rows) == 0)
        return FAIL(error, PROBLEM_CONFLICT, "There is already a campaign \"%s\".", campaign->slug);
    Row row = rows_at(rows, 0);
    campaign->id = row_int(&row);
    return true;
}

bool store_save_campaign(Db *db, Campaign *campaign, GError **error)
{
    return rows_number(
        QUERY(
            db, error,
            "UPDATE campaigns SET (" STATE ", " OPTIONS
            ") = ($2, $3, $4, $5, $6, $7, nullif($8, 'epoch'),"
            "  $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25),"
            " amended = (SELECT max(id) FROM entries WHERE campaign = $1 AND due = $2"
            "  AND NOT superseded AND amends)"
            " WHERE id = $1 RETURNING amended",
            V_INT(campaign->id), V_INT(campaign->day), V_TEXT(status_names[campaign->status]),
            V_TEXT(hold_names[campaign->hold]), V_TEXT(campaign->hold_reason),
            V_BOOL(campaign->lapsed), V_TIME(campaign->next_deadline), V_TIME(campaign->release_at),
            V_ARRAY(campaign->seed.bytes), V_INT(campaign->records),
            V_ARRAY(campaign->record_hash.bytes), V_TEXT(campaign->timezone),
            V_INT(campaign->deadline_minute), V_INT(campaign->weekdays), V_INT(campaign->early),
            V_BOOL(campaign->hidden), V_BOOL(campaign->require_signatures),
            V_INT(campaign->reminder_hours), V_BOOL(campaign->review),
            V_INT(campaign->review_hours), V_BOOL(campaign->tabletop),
            V_INT(campaign->tabletop_hours), V_INT(campaign->missed_days),
            V_BOOL(campaign->instant_letters), V_INT(campaign->courier_pace)),
        &campaign->amended);
}

GBytes *store_read_scenario(Db *db, gint64 campaign, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, "SELECT document FROM scenarios WHERE campaign = $1", V_INT(campaign));
    if (!rows)
        return nullptr;
    Row row = rows_at(rows, 0);
    return row_bytes(&row);
}
