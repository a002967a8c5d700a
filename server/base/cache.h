/* A bounded, thread-safe memo of values that never change. The least recently used go first. */
#pragma once

#include <glib-object.h>

typedef struct Cache Cache;

typedef struct {
    char text[192];
} CacheKey;

[[gnu::format(printf, 1, 2)]]
CacheKey cache_key(const char *format, ...);

Cache *cache_new(size_t budget, GBoxedCopyFunc ref, GDestroyNotify unref);
void cache_free(Cache *cache);

/* A new reference to the value, or nullptr. */
void *cache_get(Cache *cache, const CacheKey *key);

/* The same, but the cache forgets it. */
void *cache_take(Cache *cache, const CacheKey *key);

/* Takes a reference of its own. `weight` is roughly the bytes that the value holds. */
void cache_put(Cache *cache, const CacheKey *key, const void *value, size_t weight);

/* Drops what has not been used for a while, until a sixteenth of the budget is left. */
void cache_trim(Cache *cache);
