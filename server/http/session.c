#include "server/http/session.h"

#include <microhttpd.h>

/* The longest that browsers allow. Each visit to the player's page renews it. */
enum { COOKIE_SECONDS = 400 * 24 * 60 * 60 };

static bool is_secure(const Exchange *exchange)
{
    return g_str_has_prefix(exchange->service->public_url, "https:");
}

/* With the __Host- prefix, no other site under the same domain can set it. */
static const char *cookie_name(const Exchange *exchange, const char *slug, Role role)
{
    return arena_printf(exchange->arena, "%setape-%s-%s", is_secure(exchange) ? "__Host-" : "",
                        role == ROLE_GM ? "gm" : "seat", slug);
}

const char *session_token_for(const Exchange *exchange, const char *slug, Role role)
{
    return MHD_lookup_connection_value(exchange->connection, MHD_COOKIE_KIND,
                                       cookie_name(exchange, slug, role));
}

const char *session_token(const Exchange *exchange, Role role)
{
    return session_token_for(exchange, exchange->arguments[0], role);
}

const char *session_operator_token(const Exchange *exchange)
{
    const char *bearer = exchange_token(exchange);
    return bearer ? bearer : session_token_for(exchange, OPERATOR_SLUG, ROLE_GM);
}

void session_set(Exchange *exchange, const char *slug, Role role, const char *token)
{
    exchange_add_header(
        exchange, MHD_HTTP_HEADER_SET_COOKIE,
        arena_printf(exchange->arena, "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                     cookie_name(exchange, slug, role), token ? token : "",
                     token ? COOKIE_SECONDS : 0, is_secure(exchange) ? "; Secure" : ""));
}

bool session_check_origin(const Exchange *exchange, GError **error)
{
    const char *site = exchange_header(exchange, "Sec-Fetch-Site");
    const char *origin = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN);
    const char *host = exchange_header(exchange, MHD_HTTP_HEADER_HOST);
    const char *origin_host = origin ? strstr(origin, "://") : nullptr;
    bool own_site = !site || g_str_equal(site, "same-origin") || g_str_equal(site, "none");
    bool own_origin = !origin || g_ascii_strcasecmp(origin, exchange->service->public_url) == 0 ||
                      (origin_host && g_strcmp0(origin_host + strlen("://"), host) == 0);
    return (own_site && own_origin) ||
           FAIL(error, PROBLEM_FORBIDDEN,
                "This request came from another site, so nothing was done.");
}
