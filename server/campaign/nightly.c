#include "server/campaign/nightly.h"

#include "rules/core/resolve.h"
#include "rules/core/snapshot.h"
#include "rules/core/table.h"
#include "server/campaign/schedule.h"
#include "server/store/outbox.h"
#include "server/store/sheets.h"

#include <sodium.h>

bool nightly_store_day(Db *db, const Campaign *campaign, DayRecord *record, const World *world,
                       Pathfinder *paths, GError **error)
{
    g_autoptr(GPtrArray) views = resolve_views(world, paths);
    g_autoptr(GPtrArray) stored = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    EACH (const View, view, views)
        g_ptr_array_add(stored, snapshot_write_view(view));
    g_autoptr(GBytes) snapshot = snapshot_write_world(world);
    record->day = world->day;
    return store_add_day(db, campaign->id, record, snapshot, stored, error);
}

static World *load_world(const Visit *visit, GError **error)
{
    int day = visit->campaign->day - 1;
    g_autoptr(GBytes) bytes = store_read_world(visit->db, visit->campaign->id, day, error);
    World *world = bytes ? snapshot_read_world(visit->scenario, bytes) : NULL;
    if (bytes && !world)
        problem_set(error, PROBLEM_INTERNAL, "The stored world of day %d is damaged.", day);
    return world;
}

/* The caretaker's sheet is filed like any other, so the day can be replayed from the sheets alone.
 */
static bool play_for(const Visit *visit, Table *table, const Player *player, const Dice *dice,
                     Pathfinder *paths, GError **error)
{
    char *text =
        table_caretaker_sheet(table, player->tenure.seat, visit->campaign->slug, dice, paths);
    g_autoptr(GBytes) body = text_to_bytes(text);
    FiledSheet sheet = {
        .tenure = player->tenure,
        .day = visit->campaign->day,
        .revision = 1,
        .origin = ORIGIN_CARETAKER,
        .body = body,
        .errors = "[]",
        .receipt = "",
        .received_at = visit->service->clock(),
    };
    return table_add_sheet(table, player->tenure.seat, text, error) &&
           store_add_sheet(visit->db, &sheet, error);
}

static bool collect_orders(const Visit *visit, Table *table, const Dice *dice, Pathfinder *paths,
                           GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autoptr(GPtrArray) sheets =
        store_standing_sheets(visit->db, campaign->id, campaign->day, error);
    g_autoptr(GPtrArray) players =
        sheets ? store_list_players(visit->db, campaign->id, error) : NULL;
    if (!players)
        return false;
    EACH (const FiledSheet, sheet, sheets) {
        g_autofree char *text = text_decode(sheet->body, "A stored sheet", error);
        if (!text || !table_add_sheet(table, sheet->tenure.seat, text, error))
            return false;
        ((Player *)players->pdata[sheet->tenure.seat])->caretaker = false;
    }
    EACH (const Player, player, players)
        if (player->caretaker && !play_for(visit, table, player, dice, paths, error))
            return false;
    return true;
}

static void open_next_day(Campaign *campaign, const World *evening, Instant now)
{
    campaign->day++;
    if (evening->outcome.over)
        campaign->status = STATUS_FINISHED;
    else if (campaign->status == STATUS_HELD)
        campaign->status = STATUS_OPEN;
    g_clear_pointer(&campaign->hold_reason, g_free);
    randombytes_buf(campaign->seed.bytes, SEED_BYTES);
    schedule_next_deadline(campaign, now);
}

/* Tells the GM of a day that ended the campaign, or that ran long after its deadline. */
static bool tell_gm(const Visit *visit, const DayRecord *record, GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autofree char *notice = NULL;
    if (campaign->status == STATUS_FINISHED)
        notice = g_strdup("The campaign is over. Its replay is open to all who may see it.");
    else if (record->resolved_at - record->deadline > G_TIME_SPAN_HOUR)
        notice = g_strdup_printf("Day %d was resolved late: it was due at %s. No other day was "
                                 "run, and the next closes at %s.",
                                 record->day, instant_text(record->deadline).text,
                                 instant_text(campaign->next_deadline).text);
    return !notice || store_queue_notice(visit->db, campaign, campaign->gm_email, notice, error);
}

/* The visit holds the exclusive lock. */
static bool resolve_open_day(Visit *visit, GError **error)
{
    Campaign *campaign = visit->campaign;
    g_autoptr(World) morning = load_world(visit, error);
    if (!morning)
        return false;
    Dice dice = dice_seeded(&campaign->seed);
    g_autoptr(Pathfinder) paths = pathfinder_new(&visit->scenario->map);
    g_autoptr(Table) table = table_new(morning);
    if (!collect_orders(visit, table, &dice, paths, error))
        return false;
    g_autoptr(World) evening = resolve_day(morning, table->orders, &dice, paths, error);
    DayRecord record = {.seed = campaign->seed,
                        .deadline = campaign->next_deadline,
                        .resolved_at = visit->service->clock()};
    if (!evening || !nightly_store_day(visit->db, campaign, &record, evening, paths, error))
        return false;
    open_next_day(campaign, evening, record.resolved_at);
    return store_save_campaign(visit->db, campaign, error) &&
           store_queue_reports(visit->db, campaign, record.day, error) &&
           tell_gm(visit, &record, error) && db_commit(visit->db, error);
}

static bool resolve_once(Visit *visit, int day, GError **error)
{
    if (!visit_lock(visit, LOCK_EXCLUSIVE, error))
        return false;
    const Campaign *campaign = visit->campaign;
    if (day >= 1 && day < campaign->day)
        return db_commit(visit->db, error);
    if (campaign->status == STATUS_FINISHED)
        return FAIL(error, PROBLEM_CONFLICT, "The campaign ended with day %d.", campaign->day - 1);
    if (day != campaign->day)
        return FAIL(error, PROBLEM_CONFLICT, "Day %d cannot be resolved. Day %d is open.", day,
                    campaign->day);
    return resolve_open_day(visit, error);
}

bool nightly_resolve(Visit *visit, int day, GError **error)
{
    return visit_require(visit, ROLE_GM, error) && resolve_once(visit, day, error);
}

bool nightly_resolve_if_all_in(Visit *visit, int day)
{
    g_autoptr(GError) error = NULL;
    int awaited = 0;
    bool resolved = visit->campaign->status == STATUS_OPEN &&
                    store_count_awaited(visit->db, visit->campaign->id, day, &awaited, &error) &&
                    awaited == 0 && resolve_once(visit, day, &error);
    if (error)
        g_warning("Day %d of %s waits for its deadline: %s", day, visit->campaign->slug,
                  error->message);
    return resolved;
}

static bool hold(Service *service, const char *slug, int day, const char *reason, GError **error)
{
    g_warning("Day %d of %s failed, and the campaign is held: %s", day, slug, reason);
    g_autoptr(Db) db = pool_take(service->pool, "/nightly", error);
    g_autoptr(Campaign) campaign =
        db && db_begin(db, error) ? store_find_campaign(db, slug, LOCK_EXCLUSIVE, error) : NULL;
    if (!campaign || campaign->day != day)
        return campaign;
    campaign->status = STATUS_HELD;
    g_free(campaign->hold_reason);
    campaign->hold_reason = g_strdup(reason);
    g_autofree char *notice =
        g_strdup_printf("Day %d could not be resolved, and the campaign is held: %s", day, reason);
    return store_save_campaign(db, campaign, error) &&
           store_queue_notice(db, campaign, campaign->gm_email, notice, error) &&
           db_commit(db, error);
}

/* Takes `db` and `campaign`. */
static bool resolve_claimed(Service *service, Db *db, Campaign *campaign, GError **error)
{
    g_autoptr(Visit) visit = visit_adopt(service, db, campaign, error);
    return visit && resolve_open_day(visit, error);
}

bool nightly_resolve_due(Service *service, bool *found, GError **error)
{
    Campaign *campaign = NULL;
    g_autoptr(Db) db = pool_take(service->pool, "/nightly", error);
    if (!db || !db_begin(db, error) ||
        !store_claim_due_campaign(db, service->clock(), &campaign, error))
        return false;
    *found = campaign;
    if (!campaign)
        return true;

    g_autofree char *slug = g_strdup(campaign->slug);
    int day = campaign->day;
    g_autoptr(GError) failure = NULL;
    if (resolve_claimed(service, g_steal_pointer(&db), campaign, &failure)) {
        g_message("Day %d of %s is resolved.", day, slug);
        return true;
    }
    if (problem_of(failure) != PROBLEM_UNAVAILABLE)
        return hold(service, slug, day, failure->message, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}
