/* Values travel in PostgreSQL's binary format in both directions, so nothing is ever quoted. */
#include "server/store/connection.h"

#include <string.h>

enum { VALUES_MAX = 32, DEFERRED_MAX = 64 };
enum { OID_BOOL = 16, OID_BYTEA = 17, OID_INT8 = 20, OID_TEXT = 25 };
enum { OID_BYTEA_ARRAY = 1001, OID_TIMESTAMPTZ = 1184 };

/* PostgreSQL counts from the year 2000. */
static constexpr Instant postgres_epoch = 946'684'800LL * G_USEC_PER_SEC;

/* Lost connections, deadlocks, exhausted resources, shutdowns, lock time-outs and standbys. */
static bool may_pass(const char *state)
{
    static const char *const prefixes[] = {"08", "40", "53", "57", "58", "55P03", "25006"};
    for (size_t i = 0; state && i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(state, prefixes[i]))
            return true;
    return !state;
}

static Rows *checked(Db *db, Rows *rows, GError **error)
{
    ExecStatusType status = PQresultStatus(rows);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK)
        return rows;
    /* The primary message only: the detail may quote a row, and rows hold secrets. */
    const char *message = PQresultErrorField(rows, PG_DIAG_MESSAGE_PRIMARY);
    g_autofree char *cause =
        g_strchomp(g_strdup(message ? message : PQerrorMessage(db->connection)));
    bool passing = may_pass(PQresultErrorField(rows, PG_DIAG_SQLSTATE));
    PQclear(rows);
    return FAIL_NULL(error, passing ? PROBLEM_UNAVAILABLE : PROBLEM_INTERNAL, "Database: %s",
                     cause);
}

/* Returns the last deferred statement's result, or the first failure. */
static Rows *finish_pipeline(Db *db, GError **error)
{
    PGconn *connection = db->connection;
    Rows *kept = nullptr;
    bool failed = !PQpipelineSync(connection);
    for (; db->deferred > 0; db->deferred--) {
        Rows *rows = PQgetResult(connection);
        PQclear(failed ? rows : kept);
        kept = failed ? kept : rows;
        failed |=
            PQresultStatus(kept) != PGRES_COMMAND_OK && PQresultStatus(kept) != PGRES_TUPLES_OK;
        PQclear(PQgetResult(connection));
    }
    Rows *sync = PQgetResult(connection);
    bool in_step = PQresultStatus(sync) == PGRES_PIPELINE_SYNC && PQexitPipelineMode(connection);
    PQclear(sync);
    g_autoptr(Rows) rows = checked(db, kept, error);
    if (rows && !in_step)
        return FAIL_NULL(error, PROBLEM_UNAVAILABLE, "Database: the connection was lost.");
    return g_steal_pointer(&rows);
}

bool db_catch_up(Db *db, GError **error)
{
    return db->deferred == 0 || rows_discard(finish_pipeline(db, error));
}

bool db_script(Db *db, const char *sql, GError **error)
{
    return db_catch_up(db, error) && rows_discard(checked(db, PQexec(db->connection, sql), error));
}

SqlValue sql_bytes(GBytes *bytes)
{
    SqlValue value = {.type = SQL_BYTES};
    if (bytes)
        value.data = g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, &value.size) : "";
    return value;
}

static void append_int32(GByteArray *out, size_t number)
{
    guint32 big_endian = GUINT32_TO_BE((guint32)number);
    g_byte_array_append(out, (const guint8 *)&big_endian, sizeof big_endian);
}

static GByteArray *encode_list(const GPtrArray *list)
{
    /* Dimensions, whether any is null, the element type, the length and the first index. */
    const size_t header[] = {1, false, OID_BYTEA, list->len, 1};
    GByteArray *out = g_byte_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(header); i++)
        append_int32(out, header[i]);
    for (guint i = 0; i < list->len; i++) {
        SqlValue item = sql_bytes(list->pdata[i]);
        append_int32(out, item.size);
        g_byte_array_append(out, item.data, item.size);
    }
    return out;
}

typedef struct {
    int count;
    Oid types[VALUES_MAX];
    const char *data[VALUES_MAX];
    int sizes[VALUES_MAX];
    int formats[VALUES_MAX];
    gint64 numbers[VALUES_MAX];
    GPtrArray *lists;
} Encoded;

static void add(Encoded *encoded, Oid type, const void *data, size_t size)
{
    int index = encoded->count++;
    encoded->types[index] = type;
    encoded->data[index] = data;
    encoded->sizes[index] = (int)size;
    encoded->formats[index] = 1;
}

static void encode(Encoded *encoded, const SqlValue *value)
{
    g_assert(encoded->count < VALUES_MAX);
    gint64 *number = &encoded->numbers[encoded->count];
    if (value->type == SQL_INT || value->type == SQL_TIME) {
        bool time = value->type == SQL_TIME;
        *number = GINT64_TO_BE(value->number - (time ? postgres_epoch : 0));
        add(encoded, time ? OID_TIMESTAMPTZ : OID_INT8, number, sizeof *number);
    } else if (value->type == SQL_BOOL) {
        add(encoded, OID_BOOL, value->number ? "\1" : "\0", 1);
    } else if (value->type == SQL_TEXT) {
        add(encoded, OID_TEXT, value->data, value->data ? strlen(value->data) : 0);
    } else if (value->type == SQL_BYTES) {
        add(encoded, OID_BYTEA, value->data, value->size);
    } else {
        GByteArray *list = encode_list(value->data);
        g_ptr_array_add(encoded->lists, list);
        add(encoded, OID_BYTEA_ARRAY, list->data, list->len);
    }
}

/* A failure to send shows as a missing result. */
static bool defer_query(Db *db, const char *sql, const SqlValue *values, GError **error)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    Encoded encoded = {.lists = lists};
    for (; values->type != SQL_END; values++)
        encode(&encoded, values);

    char name[24];
    g_snprintf(name, sizeof name, "%p", (const void *)sql);
    if (!g_hash_table_contains(db->prepared, sql)) {
        if (!db_catch_up(db, error) ||
            !rows_discard(checked(
                db, PQprepare(db->connection, name, sql, encoded.count, encoded.types), error)))
            return false;
        g_hash_table_add(db->prepared, (char *)sql);
    }
    PQenterPipelineMode(db->connection);
    PQsendQueryPrepared(db->connection, name, encoded.count, encoded.data, encoded.sizes,
                        encoded.formats, 1);
    db->deferred++;
    return true;
}

Rows *db_query(Db *db, const char *sql, const SqlValue *values, GError **error)
{
    return defer_query(db, sql, values, error) ? finish_pipeline(db, error) : nullptr;
}

bool db_execute(Db *db, const char *sql, const SqlValue *values, GError **error)
{
    return defer_query(db, sql, values, error) &&
           ((db->defers && db->deferred < DEFERRED_MAX) || db_catch_up(db, error));
}

bool db_begin(Db *db, GError **error)
{
    db->defers = true;
    return EXECUTE(db, error, "BEGIN ISOLATION LEVEL READ COMMITTED", V_NONE);
}

bool db_begin_reading(Db *db, GError **error)
{
    return db_script(db, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", error);
}

bool db_commit(Db *db, GError **error)
{
    db->defers = false;
    g_autoptr(Rows) rows = QUERY(db, error, "COMMIT", V_NONE);
    /* COMMIT reports success for a failed transaction, having rolled it back. */
    return rows && (g_str_equal(PQcmdStatus(rows), "COMMIT") ||
                    FAIL(error, PROBLEM_UNAVAILABLE, "The transaction failed before its commit."));
}

void rows_free(Rows *rows)
{
    PQclear(rows);
}

bool rows_discard(Rows *rows)
{
    bool succeeded = rows;
    PQclear(rows);
    return succeeded;
}

json_t *rows_json(Rows *rows)
{
    json_t *json = rows ? json_loads(PQgetvalue(rows, 0, 0), 0, nullptr) : nullptr;
    PQclear(rows);
    return json;
}

int rows_count(const Rows *rows)
{
    return PQntuples(rows);
}

static const char *next_column(Row *row, size_t *size)
{
    int column = row->column++;
    *size = PQgetlength(row->rows, row->row, column);
    return PQgetisnull(row->rows, row->row, column) ? nullptr
                                                    : PQgetvalue(row->rows, row->row, column);
}

gint64 row_int(Row *row)
{
    size_t size = 0;
    const char *bytes = next_column(row, &size);
    if (!bytes)
        return 0;
    guint64 number = bytes[0] & 0x80 ? G_MAXUINT64 : 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | (guint8)bytes[i];
    return (gint64)number;
}

Instant row_time(Row *row)
{
    bool null = PQgetisnull(row->rows, row->row, row->column);
    return row_int(row) + (null ? 0 : postgres_epoch);
}

char *row_text(Row *row)
{
    size_t size = 0;
    return g_strdup(next_column(row, &size));
}

json_t *row_json(Row *row)
{
    size_t size = 0;
    return json_loads(next_column(row, &size), 0, nullptr);
}

GBytes *row_bytes(Row *row)
{
    size_t size = 0;
    const char *bytes = next_column(row, &size);
    return bytes ? g_bytes_new(bytes, size) : nullptr;
}

void row_array(Row *row, void *array, size_t size)
{
    size_t found = 0;
    const char *bytes = next_column(row, &found);
    g_assert(bytes && found == size);
    memcpy(array, bytes, size);
}

int row_choice(Row *row, const char *const *names, int absent)
{
    size_t size = 0;
    const char *text = next_column(row, &size);
    for (int i = 0; text && names[i]; i++)
        if (g_str_equal(names[i], text))
            return i;
    return absent;
}

bool rows_number(Rows *rows, gint64 *number)
{
    Row row = rows_at(rows, 0);
    *number = rows ? row_int(&row) : 0;
    return rows_discard(rows);
}
