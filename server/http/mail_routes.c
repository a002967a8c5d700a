/* The requests that have to do with mail: the gateway, the GM's outbox, and subscriptions. */
#include "server/campaign/post.h"
#include "server/http/pages.h"
#include "server/mail/letter.h"
#include "server/mail/receive.h"

static bool post_mail(Exchange *exchange, GError **error)
{
    Received received = RECEIVED_IGNORED;
    return mail_receive(exchange->service, exchange->body, exchange_query(exchange, "recipient"),
                        &received, error) &&
           exchange_reply_json(exchange, 200,
                               json_pack("{ss}", "result", received_names[received]));
}

static bool get_campaign_mail(Exchange *exchange, GError **error)
{
    return exchange_reply_json(exchange, 200, post_describe(exchange->visit, error));
}

static bool post_resending(Exchange *exchange, GError **error)
{
    int id = 0;
    return exchange_number(exchange, 1, &id, error) && post_resend(exchange->visit, id, error) &&
           get_campaign_mail(exchange, error);
}

static bool reply_with_stage(Exchange *exchange, const char *stage)
{
    return pages_reply(exchange, "subscription", json_pack("{sb}", stage, true));
}

static bool post_subscription(Exchange *exchange, GError **error)
{
    return post_subscribe(exchange->visit, exchange_form(exchange, "email"), error) &&
           reply_with_stage(exchange, "asked");
}

static bool act(Exchange *exchange, SubscriptionAction action, const char *stage, GError **error)
{
    return post_change_subscription(exchange->service, exchange->arguments[0], action, error) &&
           reply_with_stage(exchange, stage);
}

static bool get_confirmation(Exchange *exchange, GError **error)
{
    return act(exchange, SUBSCRIPTION_LOOK, "confirm", error);
}

static bool post_confirmation(Exchange *exchange, GError **error)
{
    return act(exchange, SUBSCRIPTION_CONFIRM, "confirmed", error);
}

static bool get_unsubscription(Exchange *exchange, GError **error)
{
    return act(exchange, SUBSCRIPTION_LOOK, "end", error);
}

/* A mail provider's own button posts here too, as RFC 8058 says. */
static bool post_unsubscription(Exchange *exchange, GError **error)
{
    return act(exchange, SUBSCRIPTION_END, "ended", error);
}

static const BodyLimit mail_limit = {MAIL_BYTES_MAX, "The limit for a mail is 10 MB."};

const HttpRoute mail_routes[] = {
    {"POST", "/api/v1/mail", SCOPE_GATEWAY, post_mail, &mail_limit},
    {"GET", "/api/v1/campaigns/*/mail", SCOPE_CAMPAIGN, get_campaign_mail, nullptr},
    {"POST", "/api/v1/campaigns/*/mail/*/resend", SCOPE_CAMPAIGN, post_resending, nullptr},

    {"POST", "/c/*/subscribe", SCOPE_ONLOOKER, post_subscription, nullptr},
    {"GET", "/subscribe/*", SCOPE_OPEN, get_confirmation, nullptr},
    {"POST", "/subscribe/*", SCOPE_OPEN, post_confirmation, nullptr},
    {"GET", "/unsubscribe/*", SCOPE_OPEN, get_unsubscription, nullptr},
    {"POST", "/unsubscribe/*", SCOPE_OPEN, post_unsubscription, nullptr},
    {},
};
