#include "server/store/outbox.h"

#include "server/store/gms.h"

#define QUEUE "INSERT INTO outbox (campaign, kind, recipient, seat, mail_epoch, day, details)"

bool store_queue_for_seat(Db *db, Tenure seat, const char *kind, int day, const json_t *details,
                          GError **error)
{
    g_autofree char *text = details ? json_dumps(details, JSON_COMPACT) : nullptr;
    return EXECUTE(db, error,
                   QUEUE " SELECT campaign, $3, email, seat, mail_epoch, $4, $5 FROM seats"
                         " WHERE campaign = $1 AND seat = $2 AND email IS NOT NULL"
                         " AND $6 > (SELECT count(*) FROM outbox WHERE campaign = $1 AND seat = $2"
                         "           AND kind = $3 AND queued_at > now() - interval '1 hour')",
                   V_INT(seat.campaign), V_INT(seat.seat), V_TEXT(kind), V_INT(day), V_TEXT(text),
                   V_INT(MAILS_AN_HOUR_MAX));
}

static bool queue_notice(Db *db, const Campaign *campaign, const char *recipient, const char *text,
                         bool for_gm, GError **error)
{
    return !recipient ||
           EXECUTE(db, error,
                   QUEUE
                   " SELECT $1, '" MAIL_NOTICE
                   "', $2, NULL, NULL, $3, json_build_object('text', $4, 'for_gm', $6)"
                   " WHERE $5 > (SELECT count(*) FROM outbox WHERE campaign = $1 AND seat IS NULL"
                   "  AND kind = '" MAIL_NOTICE "' AND recipient = $2"
                   "  AND queued_at > now() - interval '1 hour')",
                   V_INT(campaign->id), V_TEXT(recipient), V_INT(campaign->day), V_TEXT(text),
                   V_INT(MAILS_AN_HOUR_MAX), V_BOOL(for_gm));
}

bool store_queue_notice(Db *db, const Campaign *campaign, const char *recipient, const char *text,
                        GError **error)
{
    return queue_notice(db, campaign, recipient, text, false, error);
}

bool store_tell_gms(Db *db, const Campaign *campaign, const char *text, GError **error)
{
    g_autoptr(GPtrArray) gms = store_list_gms(db, campaign->id, error);
    if (!gms)
        return false;
    EACH (const Gm, gm, gms)
        if (!queue_notice(db, campaign, gm->email, text, true, error))
            return false;
    return true;
}

bool store_tell_seats(Db *db, const Campaign *campaign, const json_t *seats, const json_t *details,
                      GError **error)
{
    g_autofree char *seats_text = json_dumps(seats, JSON_COMPACT);
    g_autofree char *details_text = json_dumps(details, JSON_COMPACT);
    return EXECUTE(
        db, error,
        QUEUE " SELECT $1, '" MAIL_NOTICE "', email, seat, mail_epoch, $2, $4 FROM seats"
              " WHERE campaign = $1 AND seat = ANY (translate($3, '[]', '{}')::int[])"
              " AND email IS NOT NULL AND $5 > (SELECT count(*) FROM outbox WHERE campaign = $1"
              "  AND seat = seats.seat AND kind = '" MAIL_NOTICE "'"
              "  AND queued_at > now() - interval '1 hour')",
        V_INT(campaign->id), V_INT(campaign->day), V_TEXT(seats_text), V_TEXT(details_text),
        V_INT(MAILS_AN_HOUR_MAX));
}

bool store_queue_reports(Db *db, const Campaign *campaign, int day, bool gazette, GError **error)
{
    return EXECUTE(db, error,
                   "WITH reports AS (" QUEUE " SELECT $1, '" MAIL_REPORT
                   "', email, seat, mail_epoch, $2, NULL"
                   "  FROM seats WHERE campaign = $1 AND email IS NOT NULL)"
                   " INSERT INTO outbox (campaign, kind, recipient, subscriber, day)"
                   " SELECT $1, '" MAIL_GAZETTE "', email, id, $2 FROM subscribers"
                   " WHERE campaign = $1 AND confirmed AND NOT $3",
                   V_INT(campaign->id), V_INT(day), V_BOOL(campaign->hidden || !gazette));
}

bool store_queue_reminders(Db *db, Instant now, GError **error)
{
    return EXECUTE(
        db, error,
        "WITH near AS (UPDATE campaigns SET reminded_for = next_deadline WHERE id IN ("
        "   SELECT id FROM campaigns WHERE status = 'open' AND next_deadline > $1"
        "   AND next_deadline <= $1 + reminder_hours * interval '1 hour'"
        "   AND reminded_for IS DISTINCT FROM next_deadline FOR NO KEY UPDATE SKIP LOCKED)"
        "  RETURNING id, day, next_deadline)" QUEUE " SELECT id, '" MAIL_REMINDER
        "', email, seat, mail_epoch, day,"
        "  json_build_object('reminds_of', floor(extract(epoch FROM next_deadline)))"
        " FROM near JOIN seats ON campaign = id WHERE email IS NOT NULL AND NOT caretaker"
        " AND day NOT BETWEEN away_from AND away_until"
        " AND NOT EXISTS (SELECT FROM sheets WHERE (sheets.campaign, sheets.day, sheets.seat)"
        "  = (near.id, near.day, seats.seat) AND NOT superseded)",
        V_TIME(now));
}

void outgoing_free(Outgoing *mail)
{
    g_free(mail->kind);
    g_free(mail->recipient);
    g_free(mail->message_id);
    json_decref(mail->details);
    g_free(mail);
}

static Outgoing *read_outgoing(Row row)
{
    Outgoing *mail = g_new0(Outgoing, 1);
    mail->id = row_int(&row);
    mail->seat.campaign = row_int(&row);
    mail->seat.seat = (SeatId)row_int(&row);
    mail->seat.epoch = (int)row_int(&row);
    mail->subscriber = row_int(&row);
    mail->kind = row_text(&row);
    mail->recipient = row_text(&row);
    mail->message_id = row_text(&row);
    mail->mail_epoch = (int)row_int(&row);
    mail->superseded = row_int(&row);
    mail->day = (int)row_int(&row);
    g_autofree char *details = row_text(&row);
    mail->details = details ? json_loads(details, 0, nullptr) : json_object();
    mail->attempts = (int)row_int(&row);
    mail->queued_at = row_time(&row);
    return mail;
}

bool store_claim_mail(Db *db, Outgoing **mail, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error,
              "WITH claimed AS (UPDATE outbox SET due_at = now() + interval '2 minutes',"
              "  attempts = attempts + 1 WHERE id = (SELECT id FROM outbox WHERE status = 'queued'"
              "   AND due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING *)"
              " SELECT id, campaign, coalesce(seat, -1), epoch, subscriber, kind, recipient,"
              "  message_id::text, claimed.mail_epoch, seats.mail_epoch <> claimed.mail_epoch, day,"
              "  details, attempts, queued_at FROM claimed LEFT JOIN seats USING (campaign, seat)",
              V_NONE);
    *mail = rows && rows_count(rows) > 0 ? read_outgoing(rows_at(rows, 0)) : nullptr;
    return rows;
}

bool store_settle_mail(Db *db, const Outgoing *mail, Fate fate, int delay_seconds,
                       const char *cause, GError **error)
{
    static const char *const names[] = {"queued", "sent", "failed", "dropped"};
    return EXECUTE(db, error,
                   "UPDATE outbox SET status = $2, due_at = now() + $3 * interval '1 second',"
                   " last_error = $4 WHERE id = $1",
                   V_INT(mail->id), V_TEXT(names[fate]), V_INT(delay_seconds), V_TEXT(cause));
}

json_t *store_list_mail(Db *db, gint64 campaign, GError **error)
{
    return rows_json(
        QUERY(db, error,
              "SELECT coalesce(json_agg(latest), '[]')::text FROM ("
              " SELECT id, kind, recipient, day, status, attempts, last_error AS error, queued_at"
              " FROM outbox WHERE campaign = $1 AND subscriber IS NULL"
              " ORDER BY last_error IS NULL, id DESC LIMIT 100) AS latest",
              V_INT(campaign)));
}

bool store_resend_mail(Db *db, gint64 campaign, gint64 id, GError **error)
{
    g_autoptr(Rows) rows = QUERY(
        db, error,
        "WITH old AS (UPDATE outbox SET last_error = NULL,"
        "  status = CASE status WHEN 'sent' THEN 'sent' ELSE 'dropped' END"
        "  WHERE campaign = $1 AND id = $2 AND subscriber IS NULL AND (seat IS NULL OR EXISTS"
        "   (SELECT FROM seats WHERE campaign = $1 AND seat = outbox.seat AND email IS NOT NULL))"
        "  RETURNING *)" QUEUE
        " SELECT campaign, kind, coalesce(email, recipient), seat, seats.mail_epoch, day, details"
        " FROM old LEFT JOIN seats USING (campaign, seat) RETURNING true",
        V_INT(campaign), V_INT(id));
    if (rows && rows_count(rows) == 0)
        return FAIL(error, PROBLEM_NOT_FOUND,
                    "There is no such mail, or its seat now has no address.");
    return rows;
}
