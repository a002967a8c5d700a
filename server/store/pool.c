#include "server/base/lock.h"
#include "server/store/connection.h"

#include <poll.h>

enum { WAIT_SECONDS = 20, IDLE_SECONDS = 60 };

struct Pool {
    char *conninfo;
    int size;
    GMutex lock;
    GCond released;
    GQueue idle; /* the most recently used first */
    int taken;
    GHashTable *lanes; /* how many connections each holds */
};

Pool *pool_new(const char *conninfo, int size)
{
    Pool *pool = g_new0(Pool, 1);
    pool->conninfo = g_strdup(conninfo);
    pool->size = size;
    pool->lanes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->released);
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
    g_assert(pool->taken == 0);
    g_queue_clear_full(&pool->idle, db_free);
    g_hash_table_unref(pool->lanes);
    g_mutex_clear(&pool->lock);
    g_cond_clear(&pool->released);
    g_free(pool->conninfo);
    g_free(pool);
}

static int *held_by(Pool *pool, const char *lane)
{
    int *held = g_hash_table_lookup(pool->lanes, lane);
    if (!held) {
        held = g_new0(int, 1);
        g_hash_table_insert(pool->lanes, g_strdup(lane), held);
    }
    return held;
}

static void count_in_lane(Pool *pool, const char *lane, int change)
{
    pool->taken += change;
    if ((*held_by(pool, lane) += change) == 0)
        g_hash_table_remove(pool->lanes, lane);
}

static Db *reserve(Pool *pool, const char *lane)
{
    LOCK_FOR_SCOPE(&pool->lock);
    gint64 give_up = g_get_monotonic_time() + WAIT_SECONDS * G_TIME_SPAN_SECOND;
    while (pool->taken == pool->size || *held_by(pool, lane) >= MAX(pool->size / 2, 1))
        if (!g_cond_wait_until(&pool->released, &pool->lock, give_up))
            return NULL;
    count_in_lane(pool, lane, 1);
    Db *db = g_queue_pop_head(&pool->idle);
    if (!db) {
        db = g_new0(Db, 1);
        db->pool = pool;
        db->prepared = g_hash_table_new(NULL, NULL);
    }
    db->lane = g_strdup(lane);
    return db;
}

/* An idle connection has nothing to say, unless it is that the server has gone. */
static bool is_alive(const Db *db)
{
    struct pollfd socket = {.fd = PQsocket(db->connection), .events = POLLIN};
    return PQstatus(db->connection) == CONNECTION_OK && poll(&socket, 1, 0) == 0;
}

static bool reconnect(Db *db, GError **error)
{
    /* Later keywords win, so the operator's URL can override all but the encoding. */
    const char *keywords[] = {"connect_timeout", "tcp_user_timeout", "fallback_application_name",
                              "dbname",          "client_encoding",  NULL};
    const char *values[] = {"5", "30000", "etape", db->pool->conninfo, "UTF8", NULL};
    PQfinish(db->connection);
    g_hash_table_remove_all(db->prepared);
    db->connection = PQconnectdbParams(keywords, values, true);
    if (PQstatus(db->connection) != CONNECTION_OK) {
        g_autofree char *cause = g_strchomp(g_strdup(PQerrorMessage(db->connection)));
        return FAIL(error, PROBLEM_UNAVAILABLE, "Cannot reach the database: %s", cause);
    }
    /* A receipt promises that the sheet is on disk, whatever the server's own default. */
    return db_script(db,
                     "SET lock_timeout = '60s'; SET client_min_messages = warning;"
                     "SELECT set_config('synchronous_commit', 'on', false)"
                     " WHERE current_setting('synchronous_commit') = 'off'",
                     error);
}

Db *pool_take(Pool *pool, const char *lane, GError **error)
{
    g_autoptr(Db) db = reserve(pool, lane);
    if (!db)
        return FAIL_NULL(error, PROBLEM_UNAVAILABLE, "Every database connection is busy.");
    return is_alive(db) || reconnect(db, error) ? g_steal_pointer(&db) : NULL;
}

void db_release(Db *db)
{
    PGTransactionStatusType status = PQtransactionStatus(db->connection);
    if (status == PQTRANS_INTRANS || status == PQTRANS_INERROR)
        db_script(db, "ROLLBACK", NULL);
    if (PQtransactionStatus(db->connection) != PQTRANS_IDLE)
        g_clear_pointer(&db->connection, PQfinish);

    Pool *pool = db->pool;
    g_autofree char *lane = g_steal_pointer(&db->lane);
    LOCK_FOR_SCOPE(&pool->lock);
    count_in_lane(pool, lane, -1);
    db->idle_since = g_get_monotonic_time();
    g_queue_push_head(&pool->idle, db);
    g_cond_broadcast(&pool->released);
}

void pool_trim(Pool *pool)
{
    LOCK_FOR_SCOPE(&pool->lock);
    gint64 long_ago = g_get_monotonic_time() - IDLE_SECONDS * G_TIME_SPAN_SECOND;
    while (pool->idle.length > 1 && ((Db *)g_queue_peek_tail(&pool->idle))->idle_since < long_ago)
        db_free(g_queue_pop_tail(&pool->idle));
}
