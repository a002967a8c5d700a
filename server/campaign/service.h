/* What every use case works with. One Service is shared by all the threads of a daemon. */
#pragma once

#include "rules/core/dice.h"
#include "server/auth/sshsig.h"
#include "server/auth/token.h"
#include "server/base/cache.h"
#include "server/base/metrics.h"
#include "server/base/text.h"
#include "server/render/templates.h"
#include "server/store/db.h"

typedef struct {
    Pool *pool;
    Clock clock;
    char *public_url; /* without a slash at its end */
    TokenHash operator_token;
    TokenHash gateway_token;
    SigningKey key;
    Seed address_key;      /* for the codes in reply addresses and subscription links */
    const char *mail_from; /* lent, like the templates */
    Cache *scenarios, *views, *mornings, *reports, *bytes;
    Metrics metrics;
    /* No day runs whose deadline is after this: orders for it may still be in the mailbox. */
    _Atomic Instant mail_read_until;
    const Templates *templates; /* lent by whoever runs the service */
} Service;

/* Connects, migrates the database, and reads or makes the server's key. */
Service *service_open(const char *conninfo, const char *public_url, const char *operator_token,
                      Clock clock, GError **error);
void service_close(Service *service);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Service, service_close)

/* Lets go of the connections and memory that have long been idle. */
void service_trim(Service *service);

/* Whether the database answers. */
bool service_check_health(Service *service, GError **error);

bool service_require_operator(const Service *service, const char *token, GError **error);

/* The mail gateway's token, or the operator's. */
bool service_require_gateway(const Service *service, const char *token, GError **error);
