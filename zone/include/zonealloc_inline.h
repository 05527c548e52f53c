/* calloc's fast path, for callers that want it compiled into their own code. */
#ifndef ZONEALLOC_INLINE_H
#define ZONEALLOC_INLINE_H

#include <zonealloc.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Everything up to zonealloc_calloc_inline is the library's own: do not use it directly. */

/* A thread's place in one word of a page's bitmap of free slots. */
struct zonealloc_cursor {
    uint64_t cleared; /* the free slots of the word that hold zeros */
    uint64_t *word;
    char *base; /* the word's first slot */
    size_t slot_size;
};

/* The calling thread's cursors in the default zone; the first 16 serve 16 to 256 bytes. Never NULL.
 * The number changes with the layout, so that a program built for another one fails to load. */
extern __thread struct zonealloc_cursor *zonealloc_cursors_1
    __attribute__((visibility("default"), tls_model("initial-exec")));

/* `cleared` must not be 0. Only this thread writes the word. Others read it to check a free, and
 * whatever handed them the block orders that read after this store. */
static inline void *zonealloc_cursor_take_cleared(struct zonealloc_cursor *cursor)
{
    uint64_t cleared = cursor->cleared;
    uint64_t rest = cleared & (cleared - 1);
    uint64_t *word = cursor->word;
    char *block = cursor->base + (unsigned)__builtin_ctzll(cleared) * cursor->slot_size;
    cursor->cleared = rest;
    __atomic_store_n(word, __atomic_load_n(word, __ATOMIC_RELAXED) ^ cleared ^ rest,
                     __ATOMIC_RELAXED);
    return block;
}

/* The same as zonealloc_calloc(1, size). */
static inline void *zonealloc_calloc_inline(size_t size)
{
    if (__builtin_expect(size - 1 < 256, 1)) {
        struct zonealloc_cursor *cursor = zonealloc_cursors_1 + (size - 1) / 16;
        if (__builtin_expect(cursor->cleared != 0, 1))
            return zonealloc_cursor_take_cleared(cursor);
    }
    return zonealloc_calloc(1, size);
}

#ifdef __cplusplus
}
#endif

#endif
