/* Which handler answers which request. */
#pragma once

#include "server/base/lanes.h"
#include "server/http/exchange.h"

/* What is settled before a handler runs. */
typedef enum {
    SCOPE_OPEN,
    SCOPE_OPERATOR, /* the token is checked before the body is read */
    SCOPE_GATEWAY,  /* likewise */
    SCOPE_CAMPAIGN, /* the exchange has a visit, as the bearer token or a cookie says */
    SCOPE_SIGNED,   /* it has a visit, and any token is ignored */
    SCOPE_ONLOOKER, /* a spectator's visit; a private campaign admits whoever has either cookie */
    SCOPE_SEAT,     /* a visit by the seat whose cookie this is */
    SCOPE_GM,       /* a visit by the GM, likewise */
} Scope;

typedef struct {
    size_t bytes;
    const char *words; /* the refusal */
} BodyLimit;

typedef struct {
    const char *method;
    const char *pattern; /* a * matches up to the character after it, within one segment */
    Scope scope;
    bool (*handle)(Exchange *exchange, GError **error);
    const BodyLimit *limit; /* nullptr for the usual */
} HttpRoute;

#define API "/api/v1"
#define API_CAMPAIGN API "/campaigns/*"

extern const HttpRoute account_routes[];
extern const HttpRoute api_routes[];
extern const HttpRoute editor_routes[];
extern const HttpRoute gm_api_routes[];
extern const HttpRoute gm_page_routes[];
extern const HttpRoute mail_routes[];
extern const HttpRoute openapi_routes[];
extern const HttpRoute operator_routes[];
extern const HttpRoute player_routes[];
extern const HttpRoute public_routes[];

/* Every table of routes, then nullptr. Each table ends with a nullptr method. */
extern const HttpRoute *const route_tables[];

/* Finds the route, and fills in the exchange's arguments. */
const HttpRoute *routes_find(Exchange *exchange, const char *method, const char *path,
                             GError **error);

/* Makes the checks that need no body. */
bool routes_admit(const HttpRoute *route, const Exchange *exchange, GError **error);

const BodyLimit *routes_limit(const HttpRoute *route);

/* Waits its turn in `lanes`, behind the same sender's other requests, and runs the handler. */
bool routes_run(const HttpRoute *route, Exchange *exchange, Lanes *lanes, GError **error);
