#include "server/campaign/service.h"

#include "rules/core/view.h"
#include "server/store/migrate.h"
#include "server/store/seats.h"

#include <sodium.h>

enum { POOL_SIZE = 32, CACHE_BYTES = 64 * 1024 * 1024, SMALL_CACHE_BYTES = 16 * 1024 * 1024 };

/* A report waits here only between the requests for its JSON and its text. */
enum { REPORT_CACHE_BYTES = 4 * 1024 * 1024 };

Service *service_open(const char *conninfo, const char *public_url, const char *operator_token,
                      Clock clock, GError **error)
{
    g_autoptr(Service) service = g_new(Service, 1);
    *service = (Service){
        .pool = pool_new(conninfo, POOL_SIZE),
        .clock = clock,
        .mail_read_until = G_MAXINT64,
        .public_url = g_strdup(public_url),
        .operator_token = token_hash(operator_token),
        .scenarios =
            cache_new(CACHE_BYTES, (GBoxedCopyFunc)scenario_ref, (GDestroyNotify)scenario_unref),
        .views = cache_new(CACHE_BYTES, (GBoxedCopyFunc)view_ref, (GDestroyNotify)view_unref),
        .mornings =
            cache_new(SMALL_CACHE_BYTES, (GBoxedCopyFunc)world_ref, (GDestroyNotify)world_free),
        .reports =
            cache_new(REPORT_CACHE_BYTES, (GBoxedCopyFunc)json_incref, (GDestroyNotify)json_decref),
        .bytes = cache_new(SMALL_CACHE_BYTES, (GBoxedCopyFunc)g_bytes_ref,
                           (GDestroyNotify)g_bytes_unref),
    };
    Seed seed;
    randombytes_buf(seed.bytes, sizeof seed.bytes);
    g_autoptr(Db) db = pool_take(service->pool, "", error);
    if (!db || !store_migrate(db, error) || !store_server_seed(db, &seed, error))
        return nullptr;
    service->key = signing_key_from_seed(seed.bytes);
    service->address_key = seed_derive(&seed, "addresses");
    return g_steal_pointer(&service);
}

void service_close(Service *service)
{
    cache_free(service->bytes);
    cache_free(service->reports);
    cache_free(service->mornings);
    cache_free(service->views);
    cache_free(service->scenarios);
    pool_free(service->pool);
    g_free(service->public_url);
    g_free(service);
}

void service_trim(Service *service)
{
    pool_trim(service->pool);
    cache_trim(service->bytes);
    cache_trim(service->reports);
    cache_trim(service->mornings);
    cache_trim(service->views);
    cache_trim(service->scenarios);
}

bool service_check_health(Service *service, GError **error)
{
    g_autoptr(Db) db = pool_take(service->pool, "/health", error);
    return db && store_ping(db, error);
}

bool service_require_operator(const Service *service, const char *token, GError **error)
{
    TokenHash hash = token_hash(token ? token : "");
    if (token && token_hashes_equal(&hash, &service->operator_token))
        return true;
    return FAIL(error, token ? PROBLEM_FORBIDDEN : PROBLEM_UNAUTHENTICATED,
                "This needs the operator's token, which is in admin.token in the data folder.");
}

bool service_require_gateway(const Service *service, const char *token, GError **error)
{
    TokenHash hash = token_hash(token ? token : "");
    if ((token && token_hashes_equal(&hash, &service->gateway_token)) ||
        service_require_operator(service, token, nullptr))
        return true;
    return FAIL(error, token ? PROBLEM_FORBIDDEN : PROBLEM_UNAUTHENTICATED,
                "This needs the token that is in gateway.token in the data folder.");
}
