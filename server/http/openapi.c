/* The API's description of itself. tests/server/openapi.c holds it against the routes. */
#include "server/base/embedded.h"
#include "server/base/text.h"
#include "server/http/routes.h"

static bool get_openapi(Exchange *exchange, GError **error)
{
    g_autoptr(GBytes) text = embedded_read("templates/schemas", "openapi.json");
    json_t *document = text_parse_json(text, "The OpenAPI document", error);
    json_object_set_new(json_object_get(document, "info"), "version", json_string(ETAPE_VERSION));
    return exchange_reply_json(exchange, 200, document);
}

const HttpRoute openapi_routes[] = {
    {"GET", API "/openapi.json", SCOPE_OPEN, get_openapi, nullptr},
    {},
};
