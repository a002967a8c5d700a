/* Every table of routes. */
#include "server/http/routes.h"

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

const HttpRoute *const route_tables[] = {
    account_routes, api_routes,      editor_routes, gm_api_routes, gm_page_routes, mail_routes,
    openapi_routes, operator_routes, player_routes, public_routes, nullptr,
};
