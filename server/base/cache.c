#include "server/base/cache.h"

#include "server/base/lock.h"

enum { IDLE_SECONDS = 30, IDLE_SHARE = 16 };

typedef struct {
    CacheKey key;
    void *value;
    size_t weight;
    gint64 used_at;
    GList link;
} Entry;

struct Cache {
    GMutex lock;
    GHashTable *entries;
    GQueue by_use; /* the most recent first */
    size_t weight, budget;
    GBoxedCopyFunc ref;
    GDestroyNotify unref;
};

CacheKey cache_key(const char *format, ...)
{
    CacheKey key;
    va_list arguments;
    va_start(arguments, format);
    int length = g_vsnprintf(key.text, sizeof key.text, format, arguments);
    va_end(arguments);
    g_assert(length < (int)sizeof key.text);
    return key;
}

Cache *cache_new(size_t budget, GBoxedCopyFunc ref, GDestroyNotify unref)
{
    Cache *cache = g_new(Cache, 1);
    *cache = (Cache){.entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                     .budget = budget,
                     .ref = ref,
                     .unref = unref};
    g_mutex_init(&cache->lock);
    return cache;
}

static void drop_oldest(Cache *cache)
{
    Entry *entry = g_queue_pop_tail_link(&cache->by_use)->data;
    cache->weight -= entry->weight;
    cache->unref(entry->value);
    g_hash_table_remove(cache->entries, entry->key.text);
}

void cache_free(Cache *cache)
{
    while (cache->by_use.length > 0)
        drop_oldest(cache);
    g_hash_table_unref(cache->entries);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

void *cache_get(Cache *cache, const CacheKey *key)
{
    LOCK_FOR_SCOPE(&cache->lock);
    Entry *entry = g_hash_table_lookup(cache->entries, key->text);
    if (!entry)
        return NULL;
    entry->used_at = g_get_monotonic_time();
    g_queue_unlink(&cache->by_use, &entry->link);
    g_queue_push_head_link(&cache->by_use, &entry->link);
    return cache->ref(entry->value);
}

void cache_put(Cache *cache, const CacheKey *key, const void *value, size_t weight)
{
    LOCK_FOR_SCOPE(&cache->lock);
    if (g_hash_table_contains(cache->entries, key->text))
        return;
    Entry *entry = g_new(Entry, 1);
    *entry =
        (Entry){*key, cache->ref((void *)value), weight, g_get_monotonic_time(), {.data = entry}};
    g_hash_table_insert(cache->entries, entry->key.text, entry);
    g_queue_push_head_link(&cache->by_use, &entry->link);
    cache->weight += weight;

    /* The newest stays even if it alone is over the budget: it is the one in demand. */
    while (cache->weight > cache->budget && cache->by_use.length > 1)
        drop_oldest(cache);
}

void cache_trim(Cache *cache)
{
    LOCK_FOR_SCOPE(&cache->lock);
    gint64 long_ago = g_get_monotonic_time() - IDLE_SECONDS * G_TIME_SPAN_SECOND;
    while (cache->weight > cache->budget / IDLE_SHARE && cache->by_use.length > 1 &&
           ((Entry *)g_queue_peek_tail(&cache->by_use))->used_at < long_ago)
        drop_oldest(cache);
}
