#include "server/store/migrate.h"

#include "server/base/embedded.h"

bool store_migrate(Db *db, GError **error)
{
    /* The lock's number is "etape" in ASCII. Daemons that start together take turns. */
    if (!db_begin(db, error) ||
        !db_script(
            db,
            "SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(x'6574617065'::bigint);"
            "CREATE TABLE IF NOT EXISTS migrations (number integer PRIMARY KEY,"
            " name text NOT NULL, applied_at timestamptz NOT NULL DEFAULT now())",
            error))
        return false;
    g_autoptr(Rows) rows = QUERY(db, error, "SELECT max(number) FROM migrations", V_NONE);
    if (!rows)
        return false;
    Row row = rows_at(rows, 0);
    guint applied = (guint)row_int(&row);

    g_auto(GStrv) names = embedded_list("migrations");
    if (applied > g_strv_length(names))
        return FAIL(error, PROBLEM_CONFLICT,
                    "The database has had migration %u, but this program knows only %u. Run the "
                    "newer version of Étape that last used it.",
                    applied, g_strv_length(names));
    for (guint i = applied; names[i]; i++) {
        g_autoptr(GBytes) sql = embedded_read("migrations", names[i]);
        if (!db_script(db, g_bytes_get_data(sql, nullptr), error) ||
            !EXECUTE(db, error, "INSERT INTO migrations (number, name) VALUES ($1, $2)",
                     V_INT(i + 1), V_TEXT(names[i]))) {
            g_prefix_error(error, "Migration %s: ", names[i]);
            return false;
        }
    }
    return db_commit(db, error);
}

bool store_server_seed(Db *db, Seed *seed, GError **error)
{
    g_autoptr(Rows) rows =
        QUERY(db, error,
              "INSERT INTO server_key (seed) VALUES ($1)"
              " ON CONFLICT (only_row) DO UPDATE SET only_row = true RETURNING seed",
              V_ARRAY(seed->bytes));
    if (!rows)
        return false;
    Row row = rows_at(rows, 0);
    row_array(&row, seed->bytes, sizeof seed->bytes);
    return true;
}

bool store_ping(Db *db, GError **error)
{
    return EXECUTE(db, error, "SELECT true", V_NONE);
}
