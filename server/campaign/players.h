/* Who holds a seat: their details and their keys. */
#pragma once

#include "server/campaign/visit.h"

/* Starts a transaction with the seat locked. A seat's own token must still be good by then. */
Player *player_lock(Visit *visit, const char *seat, GError **error);

/* For the seat or the GM. */
json_t *player_describe(Visit *visit, const char *seat, GError **error);
bool player_revoke_key(Visit *visit, const char *seat, gint64 key, GError **error);

/* For the seat alone, so that nobody else can sign in its name. */
json_t *player_enrol_key(Visit *visit, const char *seat, GBytes *line, GError **error);

/* For the GM. */
bool player_change(Visit *visit, const char *seat, json_t *changes, GError **error);
