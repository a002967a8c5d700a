/* Spectators who get the gazette by mail. */
#pragma once

#include "server/store/campaigns.h"

/*
 * Queues a request to confirm, unless the address has confirmed or was asked in the last day, or
 * the campaign has asked too many in the last hour. Says nothing of which.
 */
bool store_ask_subscriber(Db *db, const Campaign *campaign, const char *email, GError **error);

/* Fails with PROBLEM_GONE if they have unsubscribed. */
bool store_confirm_subscriber(Db *db, gint64 id, GError **error);

bool store_remove_subscriber(Db *db, gint64 id, GError **error);
