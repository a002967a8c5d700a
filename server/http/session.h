/* A browser's sign-in: a cookie for each campaign and role, and the refusal of other sites'
 * requests. */
#pragma once

#include "server/http/exchange.h"

/* The token in the cookie for this role in the campaign that the address names, or nullptr. */
const char *session_token(const Exchange *exchange, Role role);
const char *session_token_for(const Exchange *exchange, const char *slug, Role role);

/* The operator's cookie goes by a name that no campaign can have. */
#define OPERATOR_SLUG "_operator"

/* The bearer token, or failing that, the one in the operator's cookie. */
const char *session_operator_token(const Exchange *exchange);

/* A nullptr token signs the browser out. */
void session_set(Exchange *exchange, const char *slug, Role role, const char *token);

/* Fails if a browser says that the request was made by a page from anywhere else. */
bool session_check_origin(const Exchange *exchange, GError **error);
