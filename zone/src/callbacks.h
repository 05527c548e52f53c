/* The block callbacks of a built-in zone's function table. */
#ifndef ZONE_CALLBACKS_H
#define ZONE_CALLBACKS_H

#include "allocate.h"
#include "block.h"
#include "fast_path.h"
#include "membership.h"

size_t builtin_size(malloc_zone_t *table, const void *block);
void *builtin_malloc(malloc_zone_t *table, size_t size);
void *builtin_calloc(malloc_zone_t *table, size_t count, size_t size);
void *builtin_valloc(malloc_zone_t *table, size_t size);
void *builtin_memalign(malloc_zone_t *table, size_t alignment, size_t size);
void *builtin_malloc_with_options(malloc_zone_t *table, size_t alignment, size_t size,
                                  uint64_t options);
void *builtin_realloc(malloc_zone_t *table, void *block, size_t size);
void builtin_free(malloc_zone_t *table, void *block);
void builtin_free_definite_size(malloc_zone_t *table, void *block, size_t size);
unsigned builtin_batch_malloc(malloc_zone_t *table, size_t size, void **blocks, unsigned count);
void builtin_batch_free(malloc_zone_t *table, void **blocks, unsigned count);
size_t builtin_pressure_relief(malloc_zone_t *table, size_t goal);
boolean_t builtin_claimed_address(malloc_zone_t *table, void *address);

/* Aborts on an option that this library does not know. */
bool options_ask_to_clear(uint64_t options);

/* The bodies of the three hot callbacks, which the malloc_zone_* calls also compile in. */

static ALWAYS_INLINE void *zone_malloc(struct zone *zone, size_t size)
{
    struct heap *heap = owner_heap_in(fast_owner(), zone);
    void *block;
    if (LIKELY(heap) && LIKELY(try_malloc(heap, size, &block)))
        return block;
    return allocate_slow(zone, size, QUANTUM, false);
}

static ALWAYS_INLINE void *zone_calloc(struct zone *zone, size_t count, size_t size)
{
    size_t total;
    if (UNLIKELY(__builtin_mul_overflow(count, size, &total)))
        return allocate_slow(zone, SIZE_MAX, QUANTUM, true);
    struct heap *heap = owner_heap_in(fast_owner(), zone);
    void *block;
    if (LIKELY(heap) && LIKELY(try_calloc(heap, total, &block)))
        return block;
    return allocate_slow(zone, total, QUANTUM, true);
}

static ALWAYS_INLINE void zone_free(struct zone *zone, void *block)
{
    if (!zone)
        __builtin_unreachable();
    if (UNLIKELY(!try_free(block, zone)))
        block_free(block, zone);
}

#endif
