#include "server/campaign/post.h"

#include "server/auth/voucher.h"
#include "server/render/fields.h"
#include "server/store/inbox.h"
#include "server/store/outbox.h"
#include "server/store/subscribers.h"

#define SUBSCRIBER "subscriber"

json_t *post_describe(Visit *visit, GError **error)
{
    g_autoptr(json_t) outbox = visit_require(visit, ROLE_GM, error)
                                   ? store_list_mail(visit->db, visit->campaign->id, error)
                                   : nullptr;
    json_t *unread = outbox ? store_list_unread(visit->db, visit->campaign->id, error) : nullptr;
    if (!unread)
        return nullptr;
    json_t *mail = json_pack("{sO so}", "outbox", outbox, "unread", unread);
    EACH_ITEM (message, mail, "unread") {
        json_object_set_new(message, "seat",
                            json_string(visit->scenario->seats[field_number(message, "seat")].id));
        /* Both may quote an opponent's orders. */
        if (visit->fogged)
            json_object_update_new(
                message, json_pack("{ss ss}", "trouble", "It could not be used.", "message", ""));
    }
    return mail;
}

bool post_resend(Visit *visit, gint64 id, GError **error)
{
    return visit_require(visit, ROLE_GM, error) &&
           store_resend_mail(visit->db, visit->campaign->id, id, error);
}

bool post_subscribe(Visit *visit, const char *email, GError **error)
{
    if (visit->campaign->hidden || visit->campaign->status == STATUS_FINISHED)
        return FAIL(error, PROBLEM_CONFLICT, "This campaign's gazette is not being mailed.");
    g_autofree char *address = g_strstrip(g_strdup(email ? email : ""));
    if (!text_is_email(address))
        return FAIL(error, PROBLEM_INVALID, "That is not one address such as name@example.org.");
    return store_ask_subscriber(visit->db, visit->campaign, address, error);
}

char *post_subscriber_code(const Service *service, gint64 subscriber)
{
    return voucher_write(&service->address_key, (Voucher){{(int)subscriber}, 1}, SUBSCRIBER);
}

bool post_change_subscription(Service *service, const char *code, SubscriptionAction action,
                              GError **error)
{
    Voucher voucher;
    if (!voucher_read(code, 1, &voucher) ||
        !voucher_is_good(&service->address_key, code, voucher, SUBSCRIBER))
        return FAIL(error, PROBLEM_NOT_FOUND,
                    "This link is damaged. Copy the whole of it from the mail.");
    if (action == SUBSCRIPTION_LOOK)
        return true;
    g_autoptr(Db) db = pool_take(service->pool, "/subscribers", error);
    return db && (action == SUBSCRIPTION_CONFIRM
                      ? store_confirm_subscriber
                      : store_remove_subscriber)(db, voucher.numbers[0], error);
}
