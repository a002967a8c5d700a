/* The HTTP listener. Each connection has its own thread, so a slow query delays only its caller. */
#pragma once

#include "server/campaign/service.h"

#include <gio/gio.h>

typedef struct HttpServer HttpServer;

/* Binds and listens on "HOST:PORT". Port 0 takes any that is free. */
GSocket *http_listen(const char *address, GError **error);

/* The URL at which a listening socket can be reached from this machine. */
char *http_local_url(GSocket *socket);

/* `socket` must outlive the server. */
HttpServer *http_start(Service *service, GSocket *socket, GError **error);

/* Stops accepting, lets the requests in hand be answered, and closes every connection. */
void http_stop(HttpServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_stop)
