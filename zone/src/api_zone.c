/* The calls on a block of a given zone. Each goes through the zone's function table, whose slots
 * exist from the version that <malloc/malloc.h> gives. */
#include "callbacks.h"

#include <string.h>

HOT void *malloc_zone_malloc(malloc_zone_t *zone, size_t size)
{
    if (LIKELY(zone->malloc == builtin_malloc))
        return zone_malloc(builtin_zone(zone), size);
    return zone->malloc(zone, size);
}

HOT void *malloc_zone_calloc(malloc_zone_t *zone, size_t count, size_t size)
{
    if (LIKELY(zone->calloc == builtin_calloc))
        return zone_calloc(builtin_zone(zone), count, size);
    return zone->calloc(zone, count, size);
}

HOT void malloc_zone_free(malloc_zone_t *zone, void *block)
{
    if (LIKELY(zone->free == builtin_free))
        zone_free(builtin_zone(zone), block);
    else
        zone->free(zone, block);
}

void *malloc_zone_valloc(malloc_zone_t *zone, size_t size)
{
    return zone->valloc(zone, size);
}

void *malloc_zone_realloc(malloc_zone_t *zone, void *block, size_t size)
{
    return zone->realloc(zone, block, size);
}

void *malloc_zone_memalign(malloc_zone_t *zone, size_t alignment, size_t size)
{
    if (alignment < sizeof(void *) || !is_power_of_two(alignment) || zone->version < 5 ||
        !zone->memalign)
        return NULL;
    return zone->memalign(zone, alignment, size);
}

void *malloc_zone_malloc_with_options(malloc_zone_t *zone, size_t alignment, size_t size,
                                      malloc_zone_malloc_options_t options)
{
    if (!zone)
        zone = &default_zone.table;
    if (alignment & (alignment - 1) ||
        (alignment > MALLOC_ZONE_MALLOC_DEFAULT_ALIGN && size % alignment != 0))
        return NULL;
    if (zone->version >= 15 && zone->malloc_with_options)
        return zone->malloc_with_options(zone, alignment, size, options);
    bool cleared = options_ask_to_clear(options);
    if (alignment <= MALLOC_ZONE_MALLOC_DEFAULT_ALIGN)
        return cleared ? zone->calloc(zone, 1, size) : zone->malloc(zone, size);
    void *block = malloc_zone_memalign(zone, alignment, size);
    return block && cleared ? memset(block, 0, size) : block;
}

unsigned malloc_zone_batch_malloc(malloc_zone_t *zone, size_t size, void **blocks, unsigned count)
{
    return zone->batch_malloc ? zone->batch_malloc(zone, size, blocks, count) : 0;
}

void malloc_zone_batch_free(malloc_zone_t *zone, void **blocks, unsigned count)
{
    if (zone->batch_free) {
        zone->batch_free(zone, blocks, count);
        return;
    }
    for (unsigned index = 0; index < count; index++)
        zone->free(zone, blocks[index]);
}
