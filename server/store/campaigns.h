/* The campaigns table: the open day, the schedule, and the lock that guards both. */
#pragma once

#include "rules/core/dice.h"
#include "server/record/digest.h"
#include "server/store/db.h"
#include "server/store/seats.h"

typedef enum { STATUS_OPEN, STATUS_HELD, STATUS_PAUSED, STATUS_FINISHED } Status;

/* By Status, then nullptr. */
extern const char *const status_names[];

/* Why a day is held. For a battle or a review, its orders are closed and its dice have been seen.
 */
typedef enum { HOLD_FAILURE, HOLD_BATTLE, HOLD_REVIEW, HOLD_NONE } Hold;

/* By Hold, which leaves HOLD_NONE with nullptr. */
extern const char *const hold_names[];

/* When a day need not wait for its deadline: once every player has said READY, or has ordered. */
typedef enum { EARLY_READY, EARLY_ORDERED, EARLY_NEVER } Early;

typedef struct {
    gint64 id;
    char *slug, *title;
    int day; /* the open day, or one past the last */
    Status status;
    Hold hold;
    char *hold_reason;
    bool lapsed; /* the held day was closed by its deadline */
    Instant next_deadline;
    Instant release_at; /* when a held day goes on by itself, or 0 */
    Seed seed;
    int records; /* how many have been signed, and so the number of the next */
    Digest record_hash;
    gint64 amended; /* tells this morning's rulings from any others; 0 if there are none */

    /* What the GM chooses. They are ints so that one table can read and write them all. */
    char *timezone;
    int deadline_minute, weekdays, early;
    int hidden;             /* private: spectators are told that it does not exist */
    int require_signatures; /* a plain reply by mail will not do */
    int reminder_hours;
    int review, review_hours, tabletop, tabletop_hours;
    int missed_days;
    int instant_letters, courier_pace;
} Campaign;

static inline bool campaign_is_closed(const Campaign *campaign)
{
    return campaign->hold == HOLD_BATTLE || campaign->hold == HOLD_REVIEW;
}

/* Sets the status, and with it lets go of any hold. */
void campaign_set_status(Campaign *campaign, Status status);

void campaign_free(Campaign *campaign);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Campaign, campaign_free)

typedef enum {
    LOCK_NONE,
    LOCK_SHARED,    /* keeps the day open until the transaction ends */
    LOCK_EXCLUSIVE, /* needed to change the row */
} Lock;

#define NO_SUCH_CAMPAIGN "There is no campaign \"%s\", or it is private."

/* Fails with PROBLEM_NOT_FOUND if there is none. */
Campaign *store_find_campaign(Db *db, const char *slug, Lock lock, GError **error);

/* The same without a lock, and store_find_token, in one trip. */
Campaign *store_find_campaign_and_token(Db *db, const char *slug, const TokenHash *hash,
                                        Grant *grant, GError **error);

Campaign *store_read_campaign(Db *db, gint64 id, GError **error);

/* The newest first. */
GPtrArray *store_list_campaigns(Db *db, bool private_too, GError **error);

/* Locks the campaign that is most overdue and that nobody else has. `campaign` may be set to
 * nullptr.
 */
bool store_claim_due_campaign(Db *db, Instant now, Campaign **campaign, GError **error);

/* The soonest deadline of any open campaign or time-out of a held one, or 0. */
bool store_next_deadline(Db *db, Instant *deadline, GError **error);

/* Sets the campaign's id, and must be followed by a save. Fails with PROBLEM_CONFLICT if its slug
 * is taken. */
bool store_add_campaign(Db *db, Campaign *campaign, GBytes *scenario, GError **error);
/* Also brings `amended` up to date. */
bool store_save_campaign(Db *db, Campaign *campaign, GError **error);

GBytes *store_read_scenario(Db *db, gint64 campaign, GError **error);
