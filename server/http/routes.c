#include "server/http/routes.h"

#include "server/http/porter.h"
#include "server/http/session.h"

enum { PATIENCE_SECONDS = 20 };

static const BodyLimit usual_limit = {64UL * 1024, "The limit for this request is 64 KB."};

static bool match(Exchange *exchange, const char *pattern, const char *path)
{
    const char *starts[PATH_ARGUMENTS_MAX];
    size_t lengths[PATH_ARGUMENTS_MAX];
    int count = 0;
    for (; *pattern; pattern++) {
        if (*pattern != '*') {
            if (*pattern != *path++)
                return false;
            continue;
        }
        starts[count] = path;
        lengths[count] = strcspn(path, (char[]){'/', pattern[1], '\0'});
        if (lengths[count] == 0)
            return false;
        path += lengths[count++];
    }
    for (int i = 0; !*path && i < count; i++)
        exchange->arguments[i] = arena_printf(exchange->arena, "%.*s", (int)lengths[i], starts[i]);
    return !*path;
}

static const HttpRoute *look_up(Exchange *exchange, const char *method, const char *path,
                                GString *allowed)
{
    for (const HttpRoute *const *table = route_tables; *table; table++) {
        for (const HttpRoute *route = *table; route->method; route++) {
            if (!match(exchange, route->pattern, path))
                continue;
            if (g_str_equal(route->method, method))
                return route;
            g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "", route->method);
        }
    }
    return nullptr;
}

const HttpRoute *routes_find(Exchange *exchange, const char *method, const char *path,
                             GError **error)
{
    if (!g_utf8_validate(path, -1, nullptr))
        return FAIL_NULL(error, PROBLEM_MALFORMED, "The address is not UTF-8 text.");
    g_autoptr(GString) allowed = g_string_new(nullptr);
    const HttpRoute *route =
        look_up(exchange, g_str_equal(method, "HEAD") ? "GET" : method, path, allowed);
    if (!route && allowed->len == 0)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "There is nothing at this address.");
    if (!route) {
        exchange_add_header(exchange, "Allow", allowed->str);
        return FAIL_NULL(error, PROBLEM_WRONG_METHOD, "This address takes only %s.", allowed->str);
    }
    return route;
}

bool routes_admit(const HttpRoute *route, const Exchange *exchange, GError **error)
{
    if (!g_str_equal(route->method, "GET") && !session_check_origin(exchange, error))
        return false;
    if (route->scope == SCOPE_OPERATOR)
        return service_require_operator(exchange->service, session_operator_token(exchange), error);
    return route->scope != SCOPE_GATEWAY ||
           service_require_gateway(exchange->service, exchange_token(exchange), error);
}

const BodyLimit *routes_limit(const HttpRoute *route)
{
    return route->limit ? route->limit : &usual_limit;
}

static Visit *open_as(const Exchange *exchange, const char *token, GError **error)
{
    return visit_open(exchange->service, exchange->arguments[0], token, error);
}

/* Pages for spectators are the same for all, so a cookie matters only as a way into a private one.
 */
static Visit *open_as_onlooker(const Exchange *exchange, GError **error)
{
    g_autoptr(Visit) visit = open_as(exchange, nullptr, error);
    if (!visit || visit_may_look(visit, nullptr))
        return g_steal_pointer(&visit);
    visit_may_look(visit, error);
    g_clear_pointer(&visit, visit_close);
    for (Role role = ROLE_SEAT; role <= ROLE_GM && !visit; role++)
        if (session_token(exchange, role))
            visit = open_as(exchange, session_token(exchange, role), nullptr);
    if (visit) {
        g_clear_error(error);
        visit->role = ROLE_PUBLIC;
        visit->fogged = false;
        visit->tenure.seat = NONE;
    }
    return g_steal_pointer(&visit);
}

static Role role_claimed(const Exchange *exchange, Scope scope)
{
    /* A GM who plays has both cookies, so a page says which it means. */
    bool as_gm =
        scope == SCOPE_CAMPAIGN && g_strcmp0(exchange_header(exchange, "Etape-Role"), "gm") == 0;
    return scope == SCOPE_GM || as_gm ? ROLE_GM : ROLE_SEAT;
}

/* The token that a request about a campaign stands on, or nullptr. */
static const char *token_claimed(const Exchange *exchange, Scope scope)
{
    if (scope == SCOPE_SIGNED || scope == SCOPE_ONLOOKER)
        return nullptr;
    const char *token = scope == SCOPE_CAMPAIGN ? exchange_token(exchange) : nullptr;
    return token ? token : session_token(exchange, role_claimed(exchange, scope));
}

static Visit *open_for(const Exchange *exchange, Scope scope, const char *token, GError **error)
{
    if (scope == SCOPE_SIGNED)
        return open_as(exchange, nullptr, error);
    if (scope == SCOPE_ONLOOKER)
        return open_as_onlooker(exchange, error);
    if (!token && scope != SCOPE_CAMPAIGN)
        return FAIL_NULL(error, PROBLEM_UNAUTHENTICATED,
                         "This browser is not signed in to that campaign.");
    g_autoptr(Visit) visit = open_as(exchange, token, error);
    bool admitted = visit && (scope == SCOPE_CAMPAIGN
                                  ? visit_may_look(visit, error)
                                  : visit_require(visit, role_claimed(exchange, scope), error));
    return admitted ? g_steal_pointer(&visit) : nullptr;
}

/*
 * Work that may be dear waits behind that of the same token, and all spectators count as one. A bad
 * token or a small sheet is cheap to judge. So no crowd can keep a player's sheet waiting long.
 */
static const char *lane_for(const Exchange *exchange, Scope scope, const char *token)
{
    if (scope != SCOPE_SIGNED)
        return token ? token : "/spectators";
    return g_bytes_get_size(exchange->body) > PORTER_SMALL_BYTES ? "/large sheets" : nullptr;
}

bool routes_run(const HttpRoute *route, Exchange *exchange, Lanes *lanes, GError **error)
{
    if (route->scope < SCOPE_CAMPAIGN)
        return route->handle(exchange, error);
    const char *token = token_claimed(exchange, route->scope);
    const char *name = lane_for(exchange, route->scope, token);
    g_autoptr(Lane) lane =
        name ? lanes_enter(lanes, name, PATIENCE_SECONDS * G_TIME_SPAN_SECOND) : nullptr;
    if (name && !lane)
        return exchange_refuse_as_busy(exchange, error);
    exchange->visit = open_for(exchange, route->scope, token, error);
    exchange->campaign_found = exchange->visit;
    bool handled = exchange->visit && route->handle(exchange, error);
    g_clear_pointer(&exchange->visit, visit_close);
    return handled;
}
