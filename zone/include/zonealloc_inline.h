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
    uint64_t ready; /* the free slots of the word that are next to be handed out */
    uint64_t *word;
    char *base; /* the word's first slot */
    uint32_t slot_size;
};

/* The calling thread's cursors in the default zone; the first 16 serve 16 to 256 bytes. Never NULL.
 * The number changes with the layout, so that a program built for another one fails to load. */
extern __thread struct zonealloc_cursor *zonealloc_cursors_1
    __attribute__((visibility("default"), tls_model("initial-exec")));

/* `ready` must not be 0. Only this thread writes the word. Others read it to check a free, and
 * whatever handed them the block orders that read after this store. */
static inline void *zonealloc_cursor_take(struct zonealloc_cursor *cursor)
{
    uint64_t ready = cursor->ready;
    uint64_t rest = ready & (ready - 1);
    uint64_t *word = cursor->word;
    char *block = cursor->base + (size_t)((uint32_t)__builtin_ctzll(ready) * cursor->slot_size);
    cursor->ready = rest;
    __atomic_store_n(word, __atomic_load_n(word, __ATOMIC_RELAXED) ^ ready ^ rest,
                     __ATOMIC_RELAXED);
    return block;
}

/* The same as zonealloc_calloc(1, size). */
static inline void *zonealloc_calloc_inline(size_t size)
{
    if (__builtin_expect(size - 1 < 256, 1)) {
        struct zonealloc_cursor *cursor = zonealloc_cursors_1 + (size - 1) / 16;
        if (__builtin_expect(cursor->ready != 0, 1))
            return zonealloc_cursor_take(cursor);
    }
    return zonealloc_calloc(1, size);
}

#ifdef __cplusplus
}
#endif

#endif
