/* Who holds a seat: their details, keys, tokens and invitations. */
#pragma once

#include "server/campaign/visit.h"

/* Fills `tokens` with new ones for `first` and the seats after it. */
bool players_issue_tokens(Db *db, Tenure first, TokenUse use, Token *tokens, int count,
                          GError **error);
json_t *players_invitation_url(const Service *service, const Token *invitation);

/* For the seat or the GM. */
json_t *player_describe(Visit *visit, const char *seat, GError **error);
bool player_revoke_key(Visit *visit, const char *seat, gint64 key, GError **error);

/* For the seat alone, so that nobody else can sign in its name. */
json_t *player_enrol_key(Visit *visit, const char *seat, GBytes *line, GError **error);

/* For the GM. */
bool player_change(Visit *visit, const char *seat, json_t *changes, GError **error);
json_t *player_replace(Visit *visit, const char *seat, GError **error);

/* The visit that an unused invitation would lead to. Looking at it changes nothing. */
Visit *invitation_open(Service *service, const char *invitation, GError **error);

/* Uses it up, and gives the caller a token. A seat's earlier tokens and keys stop working. */
bool invitation_accept(Visit *visit, const char *invitation, Token *token, GError **error);
