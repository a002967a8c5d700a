/* The socket that the daemon listens on. */
#pragma once

#include <gio/gio.h>

/* Binds and listens on "HOST:PORT". Port 0 takes any that is free. */
GSocket *http_listen(const char *address, GError **error);

/* The URL at which a listening socket can be reached from this machine. */
char *http_local_url(GSocket *socket);
