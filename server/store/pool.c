#include "server/base/lock.h"
#include "server/store/connection.h"

#include <poll.h>

enum { WAIT_SECONDS = 20, IDLE_SECONDS = 60 };

struct Pool {
    char *conninfo;
    Lanes *lanes;
    GMutex lock;
    GQueue idle; /* the most recently used first */
};

/*
 * A receipt promises that the sheet is on disk, and on any synchronous standby, whatever the
 * server's own default. The rest lets go of the locks of a daemon that hangs, or whose machine
 * dies without a word, so that the others can take over its campaigns.
 */
static const char session_settings[] =
    "SET plan_cache_mode = force_generic_plan; SET lock_timeout = '60s'; SET client_min_messages = "
    "warning;"
    "SET idle_in_transaction_session_timeout = '5min'; SET tcp_user_timeout = '30s';"
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5;"
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') NOT IN ('on', 'remote_apply')";

Pool *pool_new(const char *conninfo, int size)
{
    Pool *pool = g_new0(Pool, 1);
    pool->conninfo = g_strdup(conninfo);
    pool->lanes = lanes_new(size, MAX(size / 2, 1), G_MAXUINT);
    g_mutex_init(&pool->lock);
    return pool;
}

static void db_free(void *item)
{
    Db *db = item;
    PQfinish(db->connection);
    g_hash_table_unref(db->prepared);
    g_free(db);
}

void pool_free(Pool *pool)
{
    lanes_free(pool->lanes);
    g_queue_clear_full(&pool->idle, db_free);
    g_mutex_clear(&pool->lock);
    g_free(pool->conninfo);
    g_free(pool);
}

static Db *reserve(Pool *pool, const char *name)
{
    Lane *lane = lanes_enter(pool->lanes, name, WAIT_SECONDS * G_TIME_SPAN_SECOND);
    if (!lane)
        return nullptr;
    LOCK_FOR_SCOPE(&pool->lock);
    Db *db = g_queue_pop_head(&pool->idle);
    if (!db) {
        db = g_new0(Db, 1);
        db->pool = pool;
        db->prepared = g_hash_table_new(nullptr, nullptr);
    }
    db->lane = lane;
    return db;
}

/* An idle connection has nothing to say, unless it is that the server has gone. */
static bool is_alive(const Db *db)
{
    struct pollfd socket = {.fd = PQsocket(db->connection), .events = POLLIN};
    return PQstatus(db->connection) == CONNECTION_OK && poll(&socket, 1, 0) == 0;
}

static void log_notice(void *, const PGresult *notice)
{
    g_message("The database says: %s", PQresultErrorField(notice, PG_DIAG_MESSAGE_PRIMARY));
}

static PGconn *connect_to(const char *conninfo)
{
    /*
     * Later keywords win, so the operator's URL can override all but the encoding. Of several
     * hosts, only the one that takes writes will do. Without keepalives, tcp_user_timeout does not
     * end a wait for an answer.
     */
    const char *const settings[][2] = {
        {"connect_timeout", "5"},      {"target_session_attrs", "read-write"},
        {"keepalives_idle", "10"},     {"keepalives_interval", "5"},
        {"tcp_user_timeout", "30000"}, {"fallback_application_name", "etape"},
        {"dbname", conninfo},          {"client_encoding", "UTF8"},
    };
    const char *keywords[G_N_ELEMENTS(settings) + 1] = {};
    const char *values[G_N_ELEMENTS(settings) + 1] = {};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        keywords[i] = settings[i][0];
        values[i] = settings[i][1];
    }
    return PQconnectdbParams(keywords, values, true);
}

static bool reconnect(Db *db, GError **error)
{
    /* libpq's own complaint would quote the URL, password and all. */
    PQconninfoOption *options = PQconninfoParse(db->pool->conninfo, nullptr);
    if (!options)
        return FAIL(error, PROBLEM_INVALID,
                    "--database needs a libpq URL or connection string, such as "
                    "postgresql://user:password@host/etape. In the password, write @ as %%40 and "
                    "%% as %%25.");
    PQconninfoFree(options);
    PQfinish(db->connection);
    g_hash_table_remove_all(db->prepared);
    db->connection = connect_to(db->pool->conninfo);
    if (PQstatus(db->connection) != CONNECTION_OK) {
        g_autofree char *cause = g_strchomp(g_strdup(PQerrorMessage(db->connection)));
        return FAIL(error, PROBLEM_UNAVAILABLE, "Cannot reach the database: %s", cause);
    }
    PQsetNoticeReceiver(db->connection, log_notice, nullptr);
    if (!db_script(db, session_settings, error))
        g_clear_pointer(&db->connection, PQfinish);
    return db->connection;
}

Db *pool_take(Pool *pool, const char *lane, GError **error)
{
    g_autoptr(Db) db = reserve(pool, lane);
    if (!db)
        return FAIL_NULL(error, PROBLEM_UNAVAILABLE, "Every database connection is busy.");
    return is_alive(db) || reconnect(db, error) ? g_steal_pointer(&db) : nullptr;
}

void db_release(Db *db)
{
    db->defers = false;
    db_catch_up(db, nullptr);
    PGTransactionStatusType status = PQtransactionStatus(db->connection);
    if (status == PQTRANS_INTRANS || status == PQTRANS_INERROR)
        db_script(db, "ROLLBACK", nullptr);
    if (PQtransactionStatus(db->connection) != PQTRANS_IDLE)
        g_clear_pointer(&db->connection, PQfinish);

    Pool *pool = db->pool;
    [[maybe_unused]] g_autoptr(Lane) lane = g_steal_pointer(&db->lane);
    LOCK_FOR_SCOPE(&pool->lock);
    db->idle_since = g_get_monotonic_time();
    g_queue_push_head(&pool->idle, db);
}

void pool_trim(Pool *pool)
{
    LOCK_FOR_SCOPE(&pool->lock);
    gint64 long_ago = g_get_monotonic_time() - IDLE_SECONDS * G_TIME_SPAN_SECOND;
    while (pool->idle.length > 1 && ((Db *)g_queue_peek_tail(&pool->idle))->idle_since < long_ago)
        db_free(g_queue_pop_tail(&pool->idle));
}
