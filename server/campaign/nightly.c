#include "server/campaign/nightly.h"

#include "rules/core/words.h"
#include "server/campaign/journal.h"
#include "server/campaign/publish.h"
#include "server/campaign/rulings.h"
#include "server/campaign/schedule.h"
#include "server/store/outbox.h"
#include "server/store/sheets.h"

/* A deadline that is met later than this passed while no daemon could take orders. */
static constexpr GTimeSpan downtime = 15 * G_TIME_SPAN_MINUTE;

/* The players hear of every battle, but not again as each is decided. */
static bool hold(Visit *visit, Hold why, const char *reason, bool tells_players, GError **error)
{
    Campaign *campaign = visit->campaign;
    bool is_news = campaign->hold != why || tells_players;
    if (campaign->hold != why) {
        campaign_set_status(campaign, STATUS_HELD);
        campaign->hold = why;
        schedule_time_out(campaign, visit->service->clock());
    }
    g_free(campaign->hold_reason);
    campaign->hold_reason = g_strdup(reason);
    return store_save_campaign(visit->db, campaign, error) &&
           (!tells_players ||
            journal_broadcast(visit, "A battle is to be fought", reason, error)) &&
           (!is_news || store_tell_gms(visit->db, campaign, reason, error));
}

bool nightly_advance(Visit *visit, Advance advance, GError **error)
{
    const Campaign *campaign = visit->campaign;
    g_autoptr(Run) run = run_day(visit, RUN_TO_CLOSE, error);
    if (!run)
        return false;
    Arena *arena = run->table->arena;
    g_autoptr(GArray) battles = run_waiting_battles(run, campaign);
    g_autoptr(GString) places = g_string_new(nullptr);
    bool unheard_of = campaign->hold != HOLD_BATTLE;
    for (guint i = 0; i < battles->len; i++) {
        const char *place =
            map_place_text(&visit->scenario->map, arena, g_array_index(battles, Square, i));
        words_append_separator(places, (int)i, (int)battles->len, "and");
        g_string_append(places, place);
        unheard_of = unheard_of || !strstr(campaign->hold_reason, place);
    }
    if (battles->len > 0)
        return hold(visit, HOLD_BATTLE,
                    arena_printf(arena,
                                 "Day %d waits for the fighting at %s to be played on the table.",
                                 campaign->day, places->str),
                    unheard_of, error);
    if (campaign->review && advance == ADVANCE_AS_USUAL && !run->morning->outcome.over)
        return hold(visit, HOLD_REVIEW,
                    arena_printf(arena, "Day %d is resolved, and waits for the GM to publish it.",
                                 campaign->day),
                    false, error);
    return publish_day(visit, run, error);
}

bool nightly_resolve(Visit *visit, int day, Advance advance, GError **error)
{
    if (!visit_require(visit, ROLE_GM, error) || !visit_lock(visit, LOCK_EXCLUSIVE, error))
        return false;
    const Campaign *campaign = visit->campaign;
    if (day >= 1 && day < campaign->day)
        return db_commit(visit->db, error);
    if (!visit_require_running(visit, error))
        return false;
    if (day != campaign->day)
        return FAIL(error, PROBLEM_CONFLICT, "Day %d cannot be resolved. Day %d is open.", day,
                    campaign->day);
    if (advance == ADVANCE_PAST_REVIEW && campaign->hold == HOLD_BATTLE)
        return FAIL(error, PROBLEM_CONFLICT, "%s Give its result, or leave it to the dice.",
                    campaign->hold_reason);
    return (campaign_is_closed(campaign) ||
            journal_announce(visit, "closed the day before its deadline", error)) &&
           nightly_advance(visit, advance, error) && db_commit(visit->db, error);
}

static bool may_go_early(const Visit *visit, int day, GError **error)
{
    const Campaign *campaign = visit->campaign;
    bool all_in = false;
    return campaign->status == STATUS_OPEN && campaign->day == day &&
           campaign->early != EARLY_NEVER &&
           store_all_are_in(visit->db, campaign, &all_in, error) && all_in;
}

/* It asks again under the lock, since a player may just have taken READY back. */
static bool go_early(Visit *visit, int day, GError **error)
{
    return may_go_early(visit, day, error) && visit_lock(visit, LOCK_EXCLUSIVE, error) &&
           may_go_early(visit, day, error) && nightly_advance(visit, ADVANCE_AS_USUAL, error) &&
           db_commit(visit->db, error) && visit->campaign->day > day;
}

bool nightly_resolve_if_all_in(Visit *visit, int day)
{
    g_autoptr(GError) error = nullptr;
    int next = day;
    /* Sheets that were filed ahead may make the next day ready too. */
    while ((next == day || visit->campaign->early == EARLY_READY) && go_early(visit, next, &error))
        next++;
    if (error)
        g_warning("Day %d of %s waits for its deadline: %s", next, visit->campaign->slug,
                  error->message);
    return next > day;
}

/* A fogged GM gets the notice too, so the cause is kept for the page. */
static bool hold_failed(Service *service, const char *slug, int day, const char *cause,
                        GError **error)
{
    g_warning("Day %d of %s failed, and the campaign is held: %s", day, slug, cause);
    g_autoptr(Db) db = pool_take(service->pool, "/nightly", error);
    g_autoptr(Campaign) campaign =
        db && db_begin(db, error) ? store_find_campaign(db, slug, LOCK_EXCLUSIVE, error) : nullptr;
    if (!campaign || campaign->day != day)
        return campaign;
    /* One whose dice have been seen stays closed to orders. */
    Hold why = campaign_is_closed(campaign) ? campaign->hold : HOLD_FAILURE;
    campaign_set_status(campaign, STATUS_HELD);
    campaign->hold = why;
    campaign->hold_reason = g_strdup(cause);
    g_autofree char *notice = g_strdup_printf(
        "Day %d could not be resolved, and the campaign is held. Your page gives the cause.", day);
    return store_save_campaign(db, campaign, error) &&
           store_tell_gms(db, campaign, notice, error) && db_commit(db, error);
}

static bool postpone(Visit *visit, GError **error)
{
    Campaign *campaign = visit->campaign;
    g_autofree char *was = instant_local_text(campaign->next_deadline, campaign->timezone);
    schedule_next_deadline(campaign, visit->service->clock());
    g_autofree char *will_be = instant_local_text(campaign->next_deadline, campaign->timezone);
    g_autofree char *text = g_strdup_printf("The server was down when day %d was due, on %s. So "
                                            "that everyone can order, it now closes on %s.",
                                            campaign->day, was, will_be);
    return store_save_campaign(visit->db, campaign, error) &&
           journal_broadcast(visit, "More time to order", text, error) &&
           store_tell_gms(visit->db, campaign, text, error);
}

static bool meet_deadline(Visit *visit, GError **error)
{
    Campaign *campaign = visit->campaign;
    bool may_run = visit->service->clock() - campaign->next_deadline <= downtime;
    Campaign once_ordered = *campaign;
    once_ordered.early = EARLY_ORDERED;
    if (!may_run && !store_all_are_in(visit->db, &once_ordered, &may_run, error))
        return false;
    campaign->lapsed = may_run;
    return may_run ? nightly_advance(visit, ADVANCE_AS_USUAL, error) : postpone(visit, error);
}

static bool meet_time_out(Visit *visit, GError **error)
{
    if (visit->campaign->hold == HOLD_REVIEW)
        return nightly_advance(visit, ADVANCE_PAST_REVIEW, error);
    return rulings_leave_battles_to_dice(visit, error) &&
           nightly_advance(visit, ADVANCE_AS_USUAL, error);
}

/* Takes `db` and `campaign`. */
static bool attend_to(Service *service, Db *db, Campaign *campaign, GError **error)
{
    int day = campaign->day;
    g_autoptr(Visit) visit = visit_adopt(service, db, campaign, error);
    if (!visit ||
        !(campaign->status == STATUS_OPEN ? meet_deadline : meet_time_out)(visit, error) ||
        !db_commit(visit->db, error))
        return false;
    g_message("Day %d of %s is %s.", day, campaign->slug,
              campaign->day > day ? "resolved" : status_names[campaign->status]);
    return true;
}

bool nightly_resolve_due(Service *service, bool *found, GError **error)
{
    Campaign *campaign = nullptr;
    g_autoptr(Db) db = pool_take(service->pool, "/nightly", error);
    if (!db || !db_begin(db, error) ||
        !store_claim_due_campaign(db, MIN(service->clock(), service->mail_read_until), &campaign,
                                  error))
        return false;
    *found = campaign;
    if (!campaign)
        return true;

    g_autofree char *slug = g_strdup(campaign->slug);
    int day = campaign->day;
    g_autoptr(GError) failure = nullptr;
    if (attend_to(service, g_steal_pointer(&db), campaign, &failure))
        return true;
    if (problem_of(failure) != PROBLEM_UNAVAILABLE)
        return hold_failed(service, slug, day, failure->message, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}
