#include "server/store/inbox.h"

bool store_note_mail(Db *db, const Postmark *postmark, Tenure seat, const char *trouble,
                     const char *message, bool *fresh, GError **error)
{
    /* Anyone can forge a From, so only so many of a seat's useless messages are kept in a day. */
    g_autoptr(Rows) rows = QUERY(
        db, error,
        "INSERT INTO inbox (digest, campaign, seat, trouble, message)"
        " SELECT $1, $2, $3, CASE WHEN room THEN $4 END, CASE WHEN room THEN $5 END"
        " FROM (SELECT $4 IS NOT NULL AND (SELECT count(*) FROM inbox WHERE campaign = $2"
        "  AND seat = $3 AND trouble IS NOT NULL AND received_at > now() - interval '1 day') < 50"
        "  AS room) AS kept ON CONFLICT DO NOTHING RETURNING true",
        V_ARRAY(postmark->digest.bytes), V_INT(seat.campaign), V_INT(seat.seat), V_TEXT(trouble),
        V_TEXT(message));
    *fresh = rows && rows_count(rows) > 0;
    return rows;
}

json_t *store_list_unread(Db *db, gint64 campaign, GError **error)
{
    return rows_json(QUERY(db, error,
                           "SELECT coalesce(json_agg(latest), '[]')::text FROM ("
                           " SELECT seat, trouble, message, received_at FROM inbox"
                           " WHERE campaign = $1 AND trouble IS NOT NULL"
                           " ORDER BY received_at DESC LIMIT 30) AS latest",
                           V_INT(campaign)));
}

bool store_read_bookmark(Db *db, const char *mailbox, Bookmark *bookmark, GError **error)
{
    g_autoptr(Rows) rows = QUERY(
        db, error, "SELECT uid_validity, last_uid FROM mailboxes WHERE name = $1", V_TEXT(mailbox));
    *bookmark = (Bookmark){};
    if (rows && rows_count(rows) > 0) {
        Row row = rows_at(rows, 0);
        bookmark->validity = row_int(&row);
        bookmark->last_uid = row_int(&row);
    }
    return rows;
}

bool store_save_bookmark(Db *db, const char *mailbox, Bookmark bookmark, GError **error)
{
    return EXECUTE(db, error,
                   "INSERT INTO mailboxes VALUES ($1, $2, $3)"
                   " ON CONFLICT (name) DO UPDATE SET uid_validity = $2, last_uid = $3",
                   V_TEXT(mailbox), V_INT(bookmark.validity), V_INT(bookmark.last_uid));
}
