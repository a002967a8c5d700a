#include "server/store/backlog.h"

bool store_read_backlog(Db *db, Instant now, Backlog *backlog, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error,
              "SELECT * FROM (SELECT count(*) AS running, count(*) FILTER (WHERE hold = 'failure'),"
              "  count(*) FILTER (WHERE due_at <= $1),"
              "  greatest(extract(epoch FROM $1 - min(due_at)), 0)::bigint"
              "  FROM campaigns WHERE status <> 'finished') AS days,"
              " (SELECT count(*), extract(epoch FROM now() - min(queued_at))::bigint"
              "  FROM outbox WHERE status = 'queued') AS mails",
              V_TIME(now));
    if (!rows)
        return false;
    Row row = rows_at(rows, 0);
    gint64 *const columns[] = {&backlog->running, &backlog->held,
                               &backlog->overdue, &backlog->overdue_seconds,
                               &backlog->queued,  &backlog->queued_seconds};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        *columns[i] = row_int(&row);
    return true;
}
