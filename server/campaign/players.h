/* Who holds a seat: their details and their keys. */
#pragma once

#include "server/campaign/visit.h"

/* Starts a transaction with the day and the seat locked. A seat's own token must still be good by
 * then. */
Player *player_lock(Visit *visit, const char *seat, GError **error);

/* For the seat or the GM. */
json_t *player_describe(Visit *visit, const char *seat, GError **error);
bool player_revoke_key(Visit *visit, const char *seat, gint64 key, GError **error);

/* For the seat alone, so that nobody else can sign in its name. */
json_t *player_enrol_key(Visit *visit, const char *seat, GBytes *line, GError **error);

/* Sets a seat's "name", "email", "caretaker" and "away", and reports faults on `root`. */
void player_read_details(Player *player, const Node *root);

/* Saves a player whose address was `before`, and tells the old one and the new. */
bool player_save(Visit *visit, Player *player, const char *before, GError **error);

/* For the GM. A seat may set its own "away". */
bool player_change(Visit *visit, const char *seat, json_t *changes, GError **error);
