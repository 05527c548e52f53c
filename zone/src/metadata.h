/* Memory for the allocator's own records, in mappings apart from every block.
 *
 * It is never unmapped, and a record is only ever reused from its own pool. A stale pointer to a
 * record therefore still points at a record of that type and size. Callers hold supply_lock. */
#ifndef ZONE_METADATA_H
#define ZONE_METADATA_H

#include "lock.h"

#include <stddef.h>

/* Guards everything below the heaps: metadata, arena, slabs, page map and zones' accounts. */
extern struct lock supply_lock;

/* This far after each record lie as many bytes again, its shadow. A shadow starts as zeros, and
 * takes no memory until it is written. */
enum { METADATA_SHADOW_DISTANCE = 256 * 1024 };

struct pool {
    void *first_free;
};

/* Aligned to a cache line. A new record is all zero. A reused one is as it was left, except for its
 * first word. `size` is the same in every call on one pool. */
void *pool_take(struct pool *pool, size_t size);
void pool_give(struct pool *pool, void *record);

#endif
