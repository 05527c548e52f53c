#include "callbacks.h"

#include "block.h"
#include "misuse.h"
#include "report.h"
#include "resize.h"
#include "supply.h"
#include "upkeep.h"

size_t builtin_size(malloc_zone_t *table, const void *block)
{
    const struct page *page = block_find_live(block, builtin_zone(table));
    return page ? block_usable_size(page, block) : 0;
}

HOT void *builtin_malloc(malloc_zone_t *table, size_t size)
{
    return zone_malloc(builtin_zone(table), size);
}

HOT void *builtin_calloc(malloc_zone_t *table, size_t count, size_t size)
{
    return zone_calloc(builtin_zone(table), count, size);
}

void *builtin_valloc(malloc_zone_t *table, size_t size)
{
    return allocate_slow(builtin_zone(table), size, kernel_page_size(), true);
}

void *builtin_memalign(malloc_zone_t *table, size_t alignment, size_t size)
{
    return builtin_malloc_with_options(table, alignment, size, MALLOC_ZONE_MALLOC_OPTION_NONE);
}

bool options_ask_to_clear(uint64_t options)
{
    if (options & ~MALLOC_ZONE_MALLOC_OPTION_CLEAR)
        report_fatal("zonealloc: unknown allocation options %#lx\n", (unsigned long)options);
    return options != MALLOC_ZONE_MALLOC_OPTION_NONE;
}

void *builtin_malloc_with_options(malloc_zone_t *table, size_t alignment, size_t size,
                                  uint64_t options)
{
    if (alignment & (alignment - 1))
        return NULL;
    return allocate_slow(builtin_zone(table), size, larger(alignment, QUANTUM),
                         options_ask_to_clear(options));
}

void *builtin_realloc(malloc_zone_t *table, void *block, size_t size)
{
    struct zone *zone = builtin_zone(table);
    if (!block)
        return zone_malloc(zone, size);
    struct page *page = block_find_live(block, zone);
    if (!page)
        misuse_report(OPERATION_REALLOC, block, zone);
    return resize_block(page, block, size);
}

HOT void builtin_free(malloc_zone_t *table, void *block)
{
    zone_free(builtin_zone(table), block);
}

void builtin_free_definite_size(malloc_zone_t *table, void *block, size_t size)
{
    (void)size;
    builtin_free(table, block);
}

unsigned builtin_batch_malloc(malloc_zone_t *table, size_t size, void **blocks, unsigned count)
{
    struct zone *zone = builtin_zone(table);
    unsigned made = 0;
    for (void *block; made < count && (block = zone_malloc(zone, size));)
        blocks[made++] = block;
    return made;
}

void builtin_batch_free(malloc_zone_t *table, void **blocks, unsigned count)
{
    struct zone *zone = builtin_zone(table);
    for (unsigned index = 0; index < count; index++)
        zone_free(zone, blocks[index]);
}

size_t builtin_pressure_relief(malloc_zone_t *table, size_t goal)
{
    return upkeep_trim(builtin_zone(table), goal ? goal : SIZE_MAX);
}

boolean_t builtin_claimed_address(malloc_zone_t *table, void *address)
{
    const struct page *page = supply_find_enclosing_page(address);
    return page && page->zone == builtin_zone(table);
}
