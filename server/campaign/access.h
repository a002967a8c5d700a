/* How people get into a campaign and out again: tokens, invitations and links for another device.
 */
#pragma once

#include "server/campaign/visit.h"

/* Fills `tokens` with new ones for the grant's seat and those after it. */
bool access_issue(Db *db, Grant first, Token *tokens, int count, GError **error);

/* The address at which an invitation or a device's code is accepted. */
json_t *access_link(const Service *service, const Token *code);

/* For the GM: shuts out whoever holds the seat, and returns a token and an invitation.
 * `details` may give the newcomer's "name" and "email". */
json_t *access_replace_player(Visit *visit, const char *seat, json_t *details, GError **error);

/* For a seat or the GM: a link that signs one more browser in as the caller, for an hour. */
json_t *access_add_device(Visit *visit, GError **error);

bool access_sign_out(Visit *visit, const char *token, GError **error);

/* For a seat that has lost a device: voids all its tokens and keys, and gives it one new token. */
bool access_start_afresh(Visit *visit, Token *token, GError **error);

/* The visit that an unused link would lead to. Looking at it changes nothing. */
Visit *access_open_link(Service *service, const char *code, TokenUse *use, GError **error);

/* Uses the link up, for a token. After an invitation, the seat's earlier tokens and keys are void.
 */
bool access_accept_link(Visit *visit, const char *code, TokenUse use, Token *token, GError **error);
