/* The drop-in compiles in the fast paths and passes every miss to libzonealloc's public calls. It
 * has no state of its own, so a process with both libraries has one allocator. */
#ifndef OVERRIDE_ENTRY_H
#define OVERRIDE_ENTRY_H

#include "fast_path.h"

#define EXPORTED __attribute__((visibility("default")))

static ALWAYS_INLINE void *entry_malloc(size_t size, void *(*on_miss)(size_t))
{
    void *block;
    return LIKELY(try_malloc(&fast_owner()->default_heap, size, &block)) ? block : on_miss(size);
}

static ALWAYS_INLINE void entry_free(void *block)
{
    if (UNLIKELY(!try_free(block, NULL)) && block)
        zonealloc_free(block);
}

#endif
