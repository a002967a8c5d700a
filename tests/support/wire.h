/* Bare connections to a daemon, for requests that no proper client would make. */
#pragma once

#include "tests/support/club.h"

/* Connects, and sends as much of `text` as the daemon will take. */
int wire_open(const Daemon *daemon, const char *text);

/* Says whether all of it was taken. */
bool wire_send(int wire, const char *text);

/* Everything that comes until the daemon closes the connection. Closes it too. */
char *wire_finish(int wire);

/* One value from the daemon's /metrics, named without "etape_". */
double daemon_metric(const Daemon *daemon, const char *name);
