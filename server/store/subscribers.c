#include "server/store/subscribers.h"

#include "server/store/outbox.h"

bool store_ask_subscriber(Db *db, const Campaign *campaign, const char *email, GError **error)
{
    return EXECUTE(
        db, error,
        "WITH asked AS (INSERT INTO subscribers (campaign, email, asked_at) SELECT $1, $2, now()"
        "  WHERE $4 > (SELECT count(*) FROM subscribers WHERE campaign = $1 AND NOT confirmed"
        "              AND asked_at > now() - interval '1 hour')"
        "  ON CONFLICT (campaign, lower(email)) DO UPDATE SET asked_at = now()"
        "  WHERE NOT subscribers.confirmed AND subscribers.asked_at < now() - interval '1 day'"
        "  RETURNING id, email)"
        " INSERT INTO outbox (campaign, kind, recipient, subscriber, day)"
        " SELECT $1, '" MAIL_CONFIRMATION "', email, id, $3 FROM asked",
        V_INT(campaign->id), V_TEXT(email), V_INT(campaign->day), V_INT(MAILS_AN_HOUR_MAX));
}

bool store_confirm_subscriber(Db *db, gint64 id, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, "UPDATE subscribers SET confirmed = true WHERE id = $1 RETURNING true",
              V_INT(id));
    if (rows && rows_count(rows) == 0)
        return FAIL(error, PROBLEM_GONE,
                    "This address has unsubscribed. Subscribe again from the gazette.");
    return rows;
}

bool store_remove_subscriber(Db *db, gint64 id, GError **error)
{
    return EXECUTE(db, error, "DELETE FROM subscribers WHERE id = $1", V_INT(id));
}
