/* Gives each request an id, counts it, and logs it unless it was a quick and successful read. */
#pragma once

#include "server/http/routes.h"

typedef struct {
    char text[17];
} RequestId;

/* Different for every request of every daemon, but for chance. */
RequestId request_id_new(void);

/*
 * For an exchange that has its answer. `route` and `refusal` may be nullptr. The line has the
 * route's pattern and never the path, which may hold a secret. Only so many lines are written in a
 * second.
 */
void request_log(const Exchange *exchange, const HttpRoute *route, const GError *refusal,
                 GTimeSpan time);
