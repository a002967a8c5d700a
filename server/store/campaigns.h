/* The campaigns table: the open day, the schedule, and the lock that guards both. */
#pragma once

#include "rules/core/dice.h"
#include "server/store/db.h"

typedef enum { STATUS_OPEN, STATUS_HELD, STATUS_PAUSED, STATUS_FINISHED } Status;

/* By Status, then NULL. */
extern const char *const status_names[];

typedef struct {
    gint64 id;
    char *slug, *title;
    int day; /* the open day, or one past the last */
    Status status;
    char *hold_reason;
    int deadline_minute;
    char *timezone;
    Instant next_deadline;
    Seed seed;
    bool quick;
    bool hidden; /* private: spectators are told that it does not exist */
    char *gm_email;
    bool require_signatures; /* a plain reply by mail will not do */
    int reminder_hours;
} Campaign;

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

Campaign *store_read_campaign(Db *db, gint64 id, GError **error);

/* Those that are not private, the newest first. */
GPtrArray *store_list_campaigns(Db *db, GError **error);

/* Locks the campaign that is most overdue and that nobody else has. `campaign` may be set to NULL.
 */
bool store_claim_due_campaign(Db *db, Instant now, Campaign **campaign, GError **error);

/* The soonest deadline of any open campaign, or 0. */
bool store_next_deadline(Db *db, Instant *deadline, GError **error);

/* Sets the campaign's id. Fails with PROBLEM_CONFLICT if its slug is taken. */
bool store_add_campaign(Db *db, Campaign *campaign, GBytes *scenario, GError **error);
bool store_save_campaign(Db *db, const Campaign *campaign, GError **error);

GBytes *store_read_scenario(Db *db, gint64 campaign, GError **error);
