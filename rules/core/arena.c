#include "rules/core/arena.h"

#include <obstack.h>
#include <string.h>

#define obstack_chunk_alloc g_malloc
#define obstack_chunk_free g_free

enum { CHUNK_BYTES = 16 * 1024 };

typedef struct Owned {
    void *object;
    GDestroyNotify release;
    struct Owned *next;
} Owned;

/* For the fuzzer, a gap follows each allocation, so that ASan sees a step past its end. */
#ifdef ETAPE_FUZZING
#include <sanitizer/asan_interface.h>
enum { GAP_BYTES = 32 };
#else
enum { GAP_BYTES = 0 };
#endif

struct Arena {
    struct obstack memory;
    Owned *owned;
};

Arena *arena_new(void)
{
    Arena *arena = g_atomic_rc_box_new0(Arena);
    obstack_begin(&arena->memory, CHUNK_BYTES);
    return arena;
}

Arena *arena_ref(Arena *arena)
{
    return g_atomic_rc_box_acquire(arena);
}

static void arena_clear(void *box)
{
    Arena *arena = box;
    for (Owned *owned = arena->owned; owned; owned = owned->next)
        owned->release(owned->object);
    obstack_free(&arena->memory, nullptr);
}

void arena_unref(Arena *arena)
{
    g_atomic_rc_box_release_full(arena, arena_clear);
}

/* glibc's obstack aligns by adding to a null pointer, which clang's UBSan would report. */
[[gnu::no_sanitize("pointer-overflow")]]
static void *reserve(Arena *arena, size_t size)
{
    g_assert(size <= G_MAXINT - GAP_BYTES);
    // NOLINTNEXTLINE(clang-analyzer-core.NullPointerArithm): the same.
    char *memory = obstack_alloc(&arena->memory, (int)size + GAP_BYTES);
#ifdef ETAPE_FUZZING
    ASAN_POISON_MEMORY_REGION(memory + size, GAP_BYTES);
#endif
    return memory;
}

void *arena_alloc(Arena *arena, size_t size)
{
    return memset(reserve(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = reserve(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

const char *arena_text(Arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text) + 1) : nullptr;
}

const char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_text(arena, text);
}

void *arena_own(Arena *arena, void *object, GDestroyNotify release)
{
    Owned owned = {object, release, arena->owned};
    arena->owned = ARENA_COPY(arena, &owned, 1);
    return object;
}

GPtrArray *arena_list(Arena *arena)
{
    return arena_own(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GHashTable *arena_table(Arena *arena)
{
    return arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                     (GDestroyNotify)g_hash_table_unref);
}
