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
    *cache = (Cache){.entries = g_hash_table_new(g_str_hash, g_str_equal),
                     .budget = budget,
                     .ref = ref,
                     .unref = unref};
    g_mutex_init(&cache->lock);
    return cache;
}

static void detach(Cache *cache, Entry *entry)
{
    g_queue_unlink(&cache->by_use, &entry->link);
    cache->weight -= entry->weight;
    g_hash_table_remove(cache->entries, entry->key.text);
}

/* Moves the oldest entry to `dropped`, so that it can be freed once the lock has been let go. */
static void drop_oldest(Cache *cache, GQueue *dropped)
{
    Entry *entry = g_queue_peek_tail(&cache->by_use);
    detach(cache, entry);
    g_queue_push_tail_link(dropped, &entry->link);
}

static void free_entries(const Cache *cache, GQueue *entries)
{
    while (entries->length > 0) {
        g_autofree Entry *entry = g_queue_pop_head_link(entries)->data;
        cache->unref(entry->value);
    }
}

void cache_free(Cache *cache)
{
    g_hash_table_unref(cache->entries);
    free_entries(cache, &cache->by_use);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

void *cache_get(Cache *cache, const CacheKey *key)
{
    LOCK_FOR_SCOPE(&cache->lock);
    Entry *entry = g_hash_table_lookup(cache->entries, key->text);
    if (!entry)
        return nullptr;
    entry->used_at = g_get_monotonic_time();
    g_queue_unlink(&cache->by_use, &entry->link);
    g_queue_push_head_link(&cache->by_use, &entry->link);
    return cache->ref(entry->value);
}

void *cache_take(Cache *cache, const CacheKey *key)
{
    LOCK_FOR_SCOPE(&cache->lock);
    g_autofree Entry *entry = g_hash_table_lookup(cache->entries, key->text);
    if (!entry)
        return nullptr;
    detach(cache, entry);
    return entry->value;
}

static void add(Cache *cache, const CacheKey *key, const void *value, size_t weight,
                GQueue *dropped)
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
        drop_oldest(cache, dropped);
}

void cache_put(Cache *cache, const CacheKey *key, const void *value, size_t weight)
{
    GQueue dropped = G_QUEUE_INIT;
    add(cache, key, value, weight, &dropped);
    free_entries(cache, &dropped);
}

void cache_trim(Cache *cache)
{
    GQueue dropped = G_QUEUE_INIT;
    gint64 long_ago = g_get_monotonic_time() - IDLE_SECONDS * G_TIME_SPAN_SECOND;
    g_mutex_lock(&cache->lock);
    while (cache->weight > cache->budget / IDLE_SHARE &&
           ((Entry *)g_queue_peek_tail(&cache->by_use))->used_at < long_ago)
        drop_oldest(cache, &dropped);
    g_mutex_unlock(&cache->lock);
    free_entries(cache, &dropped);
}
