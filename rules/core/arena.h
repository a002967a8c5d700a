/* Memory owned by a lifetime: a scenario, a world, a day. Nothing in an arena is freed alone. */
#pragma once

#include <glib.h>

typedef struct Arena Arena;

Arena *arena_new(void);
Arena *arena_ref(Arena *arena);
void arena_unref(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_unref)

/* Zeroed memory. */
[[gnu::malloc, gnu::returns_nonnull]]
void *arena_alloc(Arena *arena, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))

[[gnu::returns_nonnull]]
void *arena_copy(Arena *arena, const void *bytes, size_t size);
#define ARENA_COPY(arena, items, count) arena_copy(arena, items, sizeof *(items) * (size_t)(count))

/* A copy of `text`, or nullptr for nullptr. */
const char *arena_text(Arena *arena, const char *text);
[[gnu::format(printf, 2, 3)]]
const char *arena_printf(Arena *arena, const char *format, ...);

/* Returns `object`, which `release` will be given when the arena ends. */
void *arena_own(Arena *arena, void *object, GDestroyNotify release);

/* An empty list, and an empty table keyed by text, that end with the arena. */
GPtrArray *arena_list(Arena *arena);
GHashTable *arena_table(Arena *arena);

/* Visits a GPtrArray in order, items added on the way included. */
#define EACH(Type, item, list)                                                                     \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (Type * item;                                                                          \
             item##_index < (list)->len && ((item) = (list)->pdata[item##_index], true);           \
             item##_index++)
