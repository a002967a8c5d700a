/*
 * A pool of PostgreSQL connections, and statements on them. A failure that may pass, such as a lost
 * connection or a full disk, is PROBLEM_UNAVAILABLE. Only store/ calls db_query.
 */
#pragma once

#include "server/base/clock.h"

#include <jansson.h>

typedef struct Pool Pool;
typedef struct Db Db;

/* Connections are made when they are needed, and made again after they break. */
Pool *pool_new(const char *conninfo, int size);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

/*
 * Borrows a connection. One `lane`, such as a campaign, never holds more than half the pool, so
 * requests that queue for one campaign's lock leave room for all the others.
 */
Db *pool_take(Pool *pool, const char *lane, GError **error);

/* Closes the connections that have long been idle, but for one. */
void pool_trim(Pool *pool);

/* Gives the connection back, rolling back whatever was not committed. */
void db_release(Db *db);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Db, db_release)

bool db_begin(Db *db, GError **error);
bool db_commit(Db *db, GError **error);

/* Starts a transaction that reads the database as of one moment, and locks nothing. */
bool db_begin_reading(Db *db, GError **error);

/* Runs any number of statements that take no values. */
bool db_script(Db *db, const char *sql, GError **error);

typedef enum { SQL_END, SQL_INT, SQL_BOOL, SQL_TIME, SQL_TEXT, SQL_BYTES, SQL_BYTES_LIST } SqlType;

typedef struct {
    SqlType type;
    gint64 number;
    const void *data; /* text or bytes are null when this is; a list is a GPtrArray of GBytes */
    size_t size;
} SqlValue;

#define V_INT(value) ((SqlValue){SQL_INT, .number = (value)})
#define V_BOOL(value) ((SqlValue){SQL_BOOL, .number = (value)})
#define V_TIME(value) ((SqlValue){SQL_TIME, .number = (value)})
#define V_TEXT(value) ((SqlValue){SQL_TEXT, .data = (value)})
#define V_ARRAY(array) ((SqlValue){SQL_BYTES, .data = (array), .size = sizeof(array)})
#define V_BYTES_LIST(list) ((SqlValue){SQL_BYTES_LIST, .data = (list)})
#define V_BYTES(bytes) sql_bytes(bytes)
#define V_NONE ((SqlValue){.type = SQL_END})
SqlValue sql_bytes(GBytes *bytes);

typedef struct pg_result Rows;
void rows_free(Rows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, rows_free)

/* `sql` must be a literal: it is prepared once a connection, under its address. */
Rows *db_query(Db *db, const char *sql, const SqlValue *values, GError **error);
#define QUERY(db, error, sql, ...) db_query(db, sql, (const SqlValue[]){__VA_ARGS__, V_NONE}, error)

/* Frees the result of a statement whose rows do not matter, and says whether there was one. */
bool rows_discard(Rows *rows);
/*
 * For such a statement. In a transaction it travels with the next that is waited for, as BEGIN
 * does, and so it may be that one, or the commit, that reports its failure.
 */
bool db_execute(Db *db, const char *sql, const SqlValue *values, GError **error);
#define EXECUTE(db, error, sql, ...)                                                               \
    db_execute(db, sql, (const SqlValue[]){__VA_ARGS__, V_NONE}, error)

int rows_count(const Rows *rows);

/* Frees the result of a statement whose one value is JSON text, and returns that; or nullptr for
 * none.
 */
json_t *rows_json(Rows *rows);

/* Frees the result of a statement whose one value is a number, and says whether there was one. */
bool rows_number(Rows *rows, gint64 *number);

/* Reads a row's columns from left to right. A null reads as 0 or nullptr. */
typedef struct {
    const Rows *rows;
    int row, column;
} Row;

static inline Row rows_at(const Rows *rows, int index)
{
    return (Row){rows, index, 0};
}

gint64 row_int(Row *row); /* any integer, or a boolean */
Instant row_time(Row *row);
char *row_text(Row *row);
GBytes *row_bytes(Row *row);
json_t *row_json(Row *row); /* from text */

/* The place of a text column among `names`, which end with nullptr. A null gives `absent`. */
int row_choice(Row *row, const char *const *names, int absent);

/* Copies a column of exactly `size` bytes. */
void row_array(Row *row, void *array, size_t size);
