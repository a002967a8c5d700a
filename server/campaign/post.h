/* The GM's view of a campaign's mail, and spectators' subscriptions. */
#pragma once

#include "server/campaign/visit.h"

/* For the GM: {"outbox", "unread"}. */
json_t *post_describe(Visit *visit, GError **error);
bool post_resend(Visit *visit, gint64 id, GError **error);

/* Sends a request to confirm. The answer is the same whether or not the address is known. */
bool post_subscribe(Visit *visit, const char *email, GError **error);

/* The code in a subscriber's links. */
char *post_subscriber_code(const Service *service, gint64 subscriber);

typedef enum { SUBSCRIPTION_LOOK, SUBSCRIPTION_CONFIRM, SUBSCRIPTION_END } SubscriptionAction;

bool post_change_subscription(Service *service, const char *code, SubscriptionAction action,
                              GError **error);
