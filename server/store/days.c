#include "server/store/days.h"

#define SELECT_DAY                                                                                 \
    "SELECT id, day, seed, record_hash, deadline, resolved_at, (SELECT deadline FROM days AS next" \
    "  WHERE next.campaign = $1 AND next.day = days.day + 1 AND next.current)"                     \
    " FROM days WHERE campaign = $1 AND current"

/* The id is drawn first, so that nothing need wait for the world to be stored. */
bool store_add_day(Db *db, gint64 campaign, DayRecord *record, GBytes *world, GBytes *common,
                   GError **error)
{
    return rows_number(QUERY(db, error, "SELECT nextval('days_id_seq')", V_NONE), &record->id) &&
           EXECUTE(db, error,
                   "WITH added AS (INSERT INTO days (id, campaign, day, world, seed, deadline,"
                   "  resolved_at, record_hash, current) OVERRIDING SYSTEM VALUE"
                   "  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, NOT $9))"
                   " INSERT INTO views VALUES ($1, $10, $11)",
                   V_INT(record->id), V_INT(campaign), V_INT(record->day), V_BYTES(world),
                   V_ARRAY(record->seed.bytes), V_TIME(record->deadline),
                   V_TIME(record->resolved_at), V_ARRAY(record->record_hash.bytes),
                   V_BOOL(record->superseded), V_INT(AUDIENCE_PUBLIC), V_BYTES(common));
}

bool store_add_side_views(Db *db, const DayRecord *record, SideId first, const GPtrArray *views,
                          GError **error)
{
    return EXECUTE(db, error,
                   "INSERT INTO views SELECT $1, $2 + place - 1, view"
                   " FROM unnest($3) WITH ORDINALITY AS given (view, place)",
                   V_INT(record->id), V_INT(first), V_BYTES_LIST(views));
}

static DayRecord read_day(Row row)
{
    DayRecord record = {.id = row_int(&row)};
    record.day = (int)row_int(&row);
    row_array(&row, record.seed.bytes, SEED_BYTES);
    row_array(&row, record.record_hash.bytes, sizeof(Digest));
    record.deadline = row_time(&row);
    record.resolved_at = row_time(&row);
    record.next_deadline = row_time(&row);
    return record;
}

bool store_find_day(Db *db, gint64 campaign, int day, DayRecord *record, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error, SELECT_DAY " AND day = $2", V_INT(campaign), V_INT(day));
    if (!rows)
        return false;
    if (rows_count(rows) == 0)
        return FAIL(error, PROBLEM_NOT_FOUND, "Day %d has not been resolved.", day);
    *record = read_day(rows_at(rows, 0));
    return true;
}

GArray *store_list_days(Db *db, gint64 campaign, int first, int last, GError **error)
{
    g_autoptr(Rows) rows = QUERY(db, error, SELECT_DAY " AND day BETWEEN $2 AND $3 ORDER BY day",
                                 V_INT(campaign), V_INT(first), V_INT(last));
    if (!rows)
        return nullptr;
    GArray *records = g_array_new(false, false, sizeof(DayRecord));
    for (int i = 0; i < rows_count(rows); i++) {
        DayRecord record = read_day(rows_at(rows, i));
        g_array_append_val(records, record);
    }
    return records;
}

static GBytes *only_bytes(Rows *found, GError **error)
{
    g_autoptr(Rows) rows = found;
    if (!rows)
        return nullptr;
    if (rows_count(rows) == 0)
        return FAIL_NULL(error, PROBLEM_INTERNAL, "A stored day is missing.");
    Row row = rows_at(rows, 0);
    return row_bytes(&row);
}

GBytes *store_read_world(Db *db, const DayRecord *record, GError **error)
{
    return only_bytes(QUERY(db, error, "SELECT world FROM days WHERE id = $1", V_INT(record->id)),
                      error);
}

GBytes *store_read_view(Db *db, const DayRecord *record, Audience audience, GError **error)
{
    return only_bytes(QUERY(db, error, "SELECT view FROM views WHERE day = $1 AND audience = $2",
                            V_INT(record->id), V_INT(audience)),
                      error);
}

GPtrArray *store_read_side_views(Db *db, const DayRecord *record, GError **error)
{
    g_autoptr(Rows) rows = QUERY(
        db, error, "SELECT view FROM views WHERE day = $1 AND audience >= 0 ORDER BY audience",
        V_INT(record->id));
    GPtrArray *views =
        rows ? g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref) : nullptr;
    for (int i = 0; rows && i < rows_count(rows); i++) {
        Row row = rows_at(rows, i);
        g_ptr_array_add(views, row_bytes(&row));
    }
    return views;
}
