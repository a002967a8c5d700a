#include "server/store/sheets.h"

#define COLUMNS                                                                                    \
    "campaign, seat, epoch, day, revision, origin, body, signature, errors, receipt, received_at," \
    " written_at, record, ready, digest, superseded"
#define STANDING                                                                                   \
    " FROM sheets WHERE campaign = $1 AND day = $2 AND seat = $3 AND NOT superseded"               \
    " ORDER BY id DESC LIMIT 1"
#define BY_ITS_PLAYER " NOT superseded AND origin IN ('signature', 'reply')"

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
    sheet->record = (int)row_int(&row);
    sheet->ready = row_int(&row);
    row_array(&row, sheet->digest.bytes, sizeof(Digest));
    sheet->superseded = row_int(&row);
    return sheet;
}

bool store_add_sheet(Db *db, const FiledSheet *sheet, GError **error)
{
    return EXECUTE(db, error,
                   "INSERT INTO sheets (" COLUMNS ")"
                   " VALUES ($1, $2, $3, $4, $5, $6, $7, coalesce($8, ''), $9, $10, $11,"
                   " nullif($12, 'epoch'), $13, $14, $15, $16)",
                   V_INT(sheet->tenure.campaign), V_INT(sheet->tenure.seat),
                   V_INT(sheet->tenure.epoch), V_INT(sheet->day), V_INT(sheet->revision),
                   V_TEXT(sheet->origin), V_BYTES(sheet->body), V_BYTES(sheet->signature),
                   V_TEXT(sheet->errors), V_TEXT(sheet->receipt), V_TIME(sheet->received_at),
                   V_TIME(sheet->written_at), V_INT(sheet->record), V_BOOL(sheet->ready),
                   V_ARRAY(sheet->digest.bytes), V_BOOL(sheet->superseded));
}

bool store_standing_sheet(Db *db, gint64 campaign, int day, SeatId seat, FiledSheet **sheet,
                          GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, "SELECT " COLUMNS STANDING, V_INT(campaign), V_INT(day), V_INT(seat));
    *sheet = rows && rows_count(rows) > 0 ? read_sheet(rows_at(rows, 0)) : nullptr;
    return rows;
}

json_t *store_describe_sheet(Db *db, gint64 campaign, int day, SeatId seat, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error, "SELECT revision, origin, errors" STANDING,
                                 V_INT(campaign), V_INT(day), V_INT(seat));
    if (!rows || rows_count(rows) == 0)
        return rows ? json_null() : nullptr;
    Row row = rows_at(rows, 0);
    json_int_t revision = row_int(&row);
    g_autofree char *origin = row_text(&row);
    return json_pack("{sI ss so}", "revision", revision, "origin", origin, "errors",
                     row_json(&row));
}

static GPtrArray *read_sheets(Rows *found)
{
    g_autoptr(Rows) rows = found;
    if (!rows)
        return nullptr;
    GPtrArray *sheets = g_ptr_array_new_with_free_func((GDestroyNotify)filed_sheet_free);
    for (int i = 0; i < rows_count(rows); i++)
        g_ptr_array_add(sheets, read_sheet(rows_at(rows, i)));
    return sheets;
}

GPtrArray *store_standing_sheets(Db *db, gint64 campaign, int day, GError **error)
{
    return read_sheets(
        QUERY(db, error,
              "SELECT DISTINCT ON (seat) " COLUMNS " FROM sheets"
              " WHERE campaign = $1 AND day = $2 AND NOT superseded ORDER BY seat, id DESC",
              V_INT(campaign), V_INT(day)));
}

GPtrArray *store_list_sheets(Db *db, gint64 campaign, GError **error)
{
    return read_sheets(
        QUERY(db, error, "SELECT " COLUMNS " FROM sheets WHERE campaign = $1 ORDER BY record, id",
              V_INT(campaign)));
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
        "       WHERE campaign = $1 AND seat = $2 AND epoch = $3 AND day = $4 AND" BY_ITS_PLAYER
        ") AS filed"
        " LEFT JOIN sheets AS same ON (same.campaign, same.seat, same.epoch, same.day,"
        "  same.revision, same.body) = ($1, $2, $3, $4, $5, $6) AND" BY_ITS_PLAYER,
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

bool store_all_are_in(Db *db, const Campaign *campaign, bool *all_in, GError **error)
{
    gint64 answer = 0;
    bool asked = rows_number(
        QUERY(db, error,
              "SELECT bool_and(coalesce(ready OR $3 AND NOT ready, caretaker OR missed >= "
              "nullif($4, 0)"
              "   OR $2 BETWEEN away_from AND away_until, false)) AND ($3 OR bool_or(ready))"
              " FROM seats LEFT JOIN LATERAL (SELECT ready FROM sheets WHERE campaign = $1 AND day "
              "= $2"
              "  AND seat = seats.seat AND NOT superseded ORDER BY id DESC LIMIT 1) AS standing ON "
              "true"
              " WHERE campaign = $1",
              V_INT(campaign->id), V_INT(campaign->day), V_BOOL(campaign->early == EARLY_ORDERED),
              V_INT(campaign->missed_days)),
        &answer);
    *all_in = answer;
    return asked;
}
