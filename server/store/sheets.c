#include "server/store/sheets.h"

#define COLUMNS                                                                                    \
    "campaign, seat, epoch, day, revision, origin, body, signature, errors, receipt, received_at," \
    " written_at"

void filed_sheet_free(FiledSheet *sheet)
{
    g_free(sheet->origin);
    g_bytes_unref(sheet->body);
    g_bytes_unref(sheet->signature);
    g_free(sheet->errors);
    g_free(sheet->receipt);
    g_free(sheet);
}

static FiledSheet *read_sheet(Row row)
{
    FiledSheet *sheet = g_new0(FiledSheet, 1);
    sheet->tenure.campaign = row_int(&row);
    sheet->tenure.seat = (SeatId)row_int(&row);
    sheet->tenure.epoch = (int)row_int(&row);
    sheet->day = (int)row_int(&row);
    sheet->revision = (int)row_int(&row);
    sheet->origin = row_text(&row);
    sheet->body = row_bytes(&row);
    sheet->signature = row_bytes(&row);
    sheet->errors = row_text(&row);
    sheet->receipt = row_text(&row);
    sheet->received_at = row_time(&row);
    sheet->written_at = row_time(&row);
    return sheet;
}

bool store_add_sheet(Db *db, const FiledSheet *sheet, GError **error)
{
    return EXECUTE(db, error,
                   "INSERT INTO sheets (" COLUMNS ")"
                   " VALUES ($1, $2, $3, $4, $5, $6, $7, coalesce($8, ''), $9, $10, $11,"
                   " nullif($12, 'epoch'))",
                   V_INT(sheet->tenure.campaign), V_INT(sheet->tenure.seat),
                   V_INT(sheet->tenure.epoch), V_INT(sheet->day), V_INT(sheet->revision),
                   V_TEXT(sheet->origin), V_BYTES(sheet->body), V_BYTES(sheet->signature),
                   V_TEXT(sheet->errors), V_TEXT(sheet->receipt), V_TIME(sheet->received_at),
                   V_TIME(sheet->written_at));
}

bool store_standing_sheet(Db *db, gint64 campaign, int day, SeatId seat, FiledSheet **sheet,
                          GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error,
                                 "SELECT " COLUMNS " FROM sheets"
                                 " WHERE campaign = $1 AND day = $2 AND seat = $3"
                                 " ORDER BY epoch DESC, revision DESC LIMIT 1",
                                 V_INT(campaign), V_INT(day), V_INT(seat));
    *sheet = rows && rows_count(rows) > 0 ? read_sheet(rows_at(rows, 0)) : NULL;
    return rows;
}

GPtrArray *store_standing_sheets(Db *db, gint64 campaign, int day, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error,
                                 "SELECT DISTINCT ON (seat) " COLUMNS " FROM sheets"
                                 " WHERE campaign = $1 AND day = $2"
                                 " ORDER BY seat, epoch DESC, revision DESC",
                                 V_INT(campaign), V_INT(day));
    if (!rows)
        return NULL;
    GPtrArray *sheets = g_ptr_array_new_with_free_func((GDestroyNotify)filed_sheet_free);
    for (int i = 0; i < rows_count(rows); i++)
        g_ptr_array_add(sheets, read_sheet(rows_at(rows, i)));
    return sheets;
}

void precedent_clear(Precedent *precedent)
{
    g_free(precedent->errors);
    g_free(precedent->receipt);
}

bool store_find_precedent(Db *db, const FiledSheet *sheet, const PublicKey *signer,
                          Precedent *precedent, GError **error)
{
    g_autoptr(Rows) rows = QUERY(
        db, error,
        "SELECT EXISTS (SELECT FROM keys WHERE campaign = $1 AND seat = $2 AND epoch = $3"
        "               AND public_key = $7 AND revoked_at IS NULL),"
        "       filed.count, filed.revision, same.errors, same.receipt"
        " FROM (SELECT count(*), max(revision) AS revision FROM sheets"
        "       WHERE campaign = $1 AND seat = $2 AND epoch = $3 AND day = $4) AS filed"
        " LEFT JOIN sheets AS same ON (same.campaign, same.seat, same.epoch, same.day,"
        "                              same.revision, same.body) = ($1, $2, $3, $4, $5, $6)",
        V_INT(sheet->tenure.campaign), V_INT(sheet->tenure.seat), V_INT(sheet->tenure.epoch),
        V_INT(sheet->day), V_INT(sheet->revision), V_BYTES(sheet->body), V_ARRAY(signer->bytes));
    if (!rows)
        return false;
    Row row = rows_at(rows, 0);
    precedent->key_is_held = row_int(&row);
    precedent->count = (int)row_int(&row);
    precedent->revision = (int)row_int(&row);
    precedent->errors = row_text(&row);
    precedent->receipt = row_text(&row);
    return true;
}

bool store_count_awaited(Db *db, gint64 campaign, int day, int *count, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error,
              "SELECT count(*) FROM seats WHERE campaign = $1 AND NOT caretaker AND NOT EXISTS"
              " (SELECT FROM sheets WHERE campaign = $1 AND day = $2 AND seat = seats.seat)",
              V_INT(campaign), V_INT(day));
    if (!rows)
        return false;
    Row row = rows_at(rows, 0);
    *count = (int)row_int(&row);
    return true;
}
