/* The command line as an HTTP client of the daemon. */
#pragma once

#include "server/base/problem.h"

typedef struct {
    const char *url;   /* the daemon's */
    const char *token; /* or nullptr */
    const char *method;
    const char *path; /* under /api/v1, and already escaped */
    GBytes *body;     /* or nullptr */
} Request;

/* The answer's body. Anything but a success is an error in the server's own words. */
char *client_send(Request request, GError **error);
