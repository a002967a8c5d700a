/* The HTTP listener. Each connection has its own thread, so a slow query delays only its caller. */
#pragma once

#include "server/campaign/service.h"
#include "server/http/listen.h"

typedef struct HttpServer HttpServer;

/* `socket` must outlive the server. */
HttpServer *http_start(Service *service, GSocket *socket, GError **error);

/* Stops accepting, lets the requests in hand be answered, and closes every connection. */
void http_stop(HttpServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_stop)
