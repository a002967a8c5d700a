/* What one queued mail says, worked out when it is about to leave. */
#pragma once

#include "server/campaign/service.h"
#include "server/store/outbox.h"

typedef struct {
    Arena *arena;
    const char *slug, *subject, *text;
    const char *html; /* or nullptr, like the rest */
    GBytes *map;      /* a PNG that the HTML shows */
    const char *reply_to;
    const char *unsubscribe; /* a URL */
    bool stale;              /* it is no longer worth sending, and the rest is not filled in */
} Draft;

Draft *draft_write(Service *service, const Outgoing *mail, GError **error);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)
