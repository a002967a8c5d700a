#include "server/store/records.h"

bool store_add_record(Db *db, gint64 campaign, int number, const char *text, gint64 day,
                      const json_t *rolls, GError **error)
{
    g_autofree char *rolls_text = rolls ? json_dumps(rolls, JSON_COMPACT) : nullptr;
    return EXECUTE(db, error, "INSERT INTO records VALUES ($1, $2, $3, nullif($4, 0), $5)",
                   V_INT(campaign), V_INT(number), V_TEXT(text), V_INT(day), V_TEXT(rolls_text));
}

static void stored_record_free(void *item)
{
    StoredRecord *record = item;
    g_free(record->text);
    g_free(record->rolls);
    g_bytes_unref(record->world);
    g_free(record);
}

GPtrArray *store_list_records(Db *db, gint64 campaign, GError **error)
{
    g_autoptr(Rows) rows = QUERY(
        db, error,
        "SELECT signed, rolls, world, seed FROM records LEFT JOIN days ON days.id = records.day"
        " WHERE records.campaign = $1 ORDER BY number",
        V_INT(campaign));
    if (!rows)
        return nullptr;
    GPtrArray *records = g_ptr_array_new_with_free_func(stored_record_free);
    for (int i = 0; i < rows_count(rows); i++) {
        Row row = rows_at(rows, i);
        StoredRecord *record = g_new0(StoredRecord, 1);
        record->text = row_text(&row);
        record->rolls = row_text(&row);
        record->world = row_bytes(&row);
        if (record->world)
            row_array(&row, record->seed.bytes, SEED_BYTES);
        g_ptr_array_add(records, record);
    }
    return records;
}

json_t *store_unsealed_sheets(Db *db, const Campaign *campaign, GError **error)
{
    return rows_json(
        QUERY(db, error,
              "SELECT coalesce(json_agg(encode(digest, 'hex') ORDER BY id), '[]')::text FROM sheets"
              " WHERE campaign = $1 AND record = $2",
              V_INT(campaign->id), V_INT(campaign->records)));
}

bool store_supersede(Db *db, const Campaign *campaign, int day, bool later, GError **error)
{
    return EXECUTE(
        db, error,
        "WITH days AS (UPDATE days SET current = false WHERE campaign = $1 AND current AND day >= "
        "$2),"
        " sheets AS (UPDATE sheets SET superseded = true WHERE campaign = $1 AND NOT superseded"
        "  AND (day = $2 AND origin = 'caretaker' OR day > $2 AND $3)),"
        " entries AS (UPDATE entries SET superseded = true WHERE campaign = $1 AND NOT superseded"
        "  AND due >= $2 AND (day = $2 AND fleeting OR day > $2 AND $3)),"
        " mail AS (UPDATE outbox SET status = 'dropped' WHERE campaign = $1 AND status = 'queued'"
        "  AND kind IN ('report', 'gazette') AND day >= $2)"
        " UPDATE seats SET concedes = concedes AND NOT $3,"
        "  missed = CASE WHEN stood_in THEN missed ELSE greatest(missed - $4, 0) END"
        " WHERE campaign = $1",
        V_INT(campaign->id), V_INT(day), V_BOOL(later), V_INT(campaign->day - day));
}
