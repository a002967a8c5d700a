/* Every table of routes. */
#include "server/http/routes.h"

extern const HttpRoute account_routes[];
extern const HttpRoute api_routes[];
extern const HttpRoute editor_routes[];
extern const HttpRoute mail_routes[];
extern const HttpRoute player_routes[];
extern const HttpRoute public_routes[];

const HttpRoute *const route_tables[] = {
    account_routes, api_routes, editor_routes, mail_routes, player_routes, public_routes, NULL,
};
