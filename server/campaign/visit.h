/* One caller's dealings with one campaign: a connection, the campaign's row, and who is asking. */
#pragma once

#include "server/campaign/service.h"
#include "server/store/campaigns.h"
#include "server/store/days.h"
#include "server/store/seats.h"

typedef enum { ROLE_PUBLIC, ROLE_SEAT, ROLE_GM } Role;

typedef struct {
    Service *service;
    Db *db;
    Campaign *campaign;
    const Scenario *scenario;
    Role role;     /* the operator is every campaign's GM */
    Tenure tenure; /* whose epoch is 0 for the operator */
    bool plays;    /* a GM who chose the fog */
    bool fogged;   /* and is in it, since the campaign is running */
} Visit;

/* `token` may be nullptr, for a spectator. A token that is not good for this campaign is an error.
 */
Visit *visit_open(Service *service, const char *slug, const char *token, GError **error);

/* As the operator, to a campaign that is not yet stored. Takes it, and has no `db` or `scenario`.
 */
Visit *visit_new(Service *service, Campaign *campaign);

/* For the daemon's own work, as the GM. Takes `db` and `campaign`, even if it fails. */
Visit *visit_adopt(Service *service, Db *db, Campaign *campaign, GError **error);

/* For mail to or from a seat: a visit as that seat. With a seat of NONE, as the GM. */
Visit *visit_as(Service *service, Tenure tenure, GError **error);

/* Rolls back whatever was not committed. */
void visit_close(Visit *visit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Visit, visit_close)

/* Fails for a spectator of a private campaign, as if there were no such campaign. */
bool visit_may_look(const Visit *visit, GError **error);

bool visit_require(const Visit *visit, Role role, GError **error);

/* For a GM who is not fogged. `what` is the thing that would be refused. */
bool visit_require_whole_truth(const Visit *visit, const char *what, GError **error);

/* Fails once the campaign is over. */
bool visit_require_running(const Visit *visit, GError **error);

/* Starts a transaction, waits for the lock, and reads the campaign's row again under it.
 * With LOCK_NONE, the transaction only reads, and sees nothing that is committed after it began. */
bool visit_lock(Visit *visit, Lock lock, GError **error);

/* The seat with this id. The caller must be the GM or that seat; otherwise NONE and an error. */
SeatId visit_find_seat(const Visit *visit, const char *id, GError **error);
