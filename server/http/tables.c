/* Every table of routes. */
#include "server/http/routes.h"

const HttpRoute *const route_tables[] = {
    account_routes, api_routes,      editor_routes, gm_api_routes, gm_page_routes, mail_routes,
    openapi_routes, operator_routes, player_routes, public_routes, nullptr,
};
