#include "server/http/routes.h"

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
    static const HttpRoute *const tables[] = {api_routes};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const HttpRoute *route = tables[i]; route->method; route++) {
            if (!match(exchange, route->pattern, path))
                continue;
            if (g_str_equal(route->method, method))
                return route;
            g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "", route->method);
        }
    }
    return NULL;
}

const HttpRoute *routes_find(Exchange *exchange, const char *method, const char *path,
                             GError **error)
{
    if (!g_utf8_validate(path, -1, NULL))
        return FAIL_NULL(error, PROBLEM_MALFORMED, "The address is not UTF-8 text.");
    g_autoptr(GString) allowed = g_string_new(NULL);
    const HttpRoute *route =
        look_up(exchange, g_str_equal(method, "HEAD") ? "GET" : method, path, allowed);
    if (!route && allowed->len == 0)
        return FAIL_NULL(error, PROBLEM_NOT_FOUND, "There is nothing at this address.");
    if (!route) {
        exchange_add_header(exchange, "Allow", allowed->str);
        return FAIL_NULL(error, PROBLEM_WRONG_METHOD, "This address takes only %s.", allowed->str);
    }
    if (route->scope == SCOPE_OPERATOR &&
        !service_require_operator(exchange->service, exchange_token(exchange), error))
        return NULL;
    return route;
}

const BodyLimit *routes_limit(const HttpRoute *route)
{
    return route->limit ? route->limit : &usual_limit;
}

bool routes_run(const HttpRoute *route, Exchange *exchange, GError **error)
{
    if (route->scope != SCOPE_CAMPAIGN && route->scope != SCOPE_SIGNED)
        return route->handle(exchange, error);
    const char *token = route->scope == SCOPE_CAMPAIGN ? exchange_token(exchange) : NULL;
    exchange->visit = visit_open(exchange->service, exchange->arguments[0], token, error);
    bool handled = exchange->visit && route->handle(exchange, error);
    g_clear_pointer(&exchange->visit, visit_close);
    return handled;
}
