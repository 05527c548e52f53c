/* The calls that name no zone: they allocate in the default one, or find a block's own. */
#include "allocate.h"
#include "block.h"
#include "fast_path.h"
#include "misuse.h"
#include "registry.h"
#include "resize.h"
#include "supply.h"

#include <errno.h>

HOT void *zonealloc_malloc(size_t size)
{
    void *block;
    if (LIKELY(try_malloc(&fast_owner()->default_heap, size, &block)))
        return block;
    return allocate_slow(&default_zone, size, QUANTUM, false);
}

HOT void *zonealloc_calloc(size_t count, size_t size)
{
    size_t total = saturated_product(count, size);
    void *block;
    if (LIKELY(try_calloc(&fast_owner()->default_heap, total, &block)))
        return block;
    return allocate_slow(&default_zone, total, QUANTUM, true);
}

HOT void zonealloc_free(void *block)
{
    if (UNLIKELY(!try_free(block, NULL)))
        block_free(block, NULL);
}

void *zonealloc_realloc(void *block, size_t size)
{
    if (!block)
        return zonealloc_malloc(size);
    struct page *page = find_owned_block(block);
    if (LIKELY(page && size != 0))
        return resize_block(page, block, size);
    page = block_find_live(block, NULL);
    size_t old_size;
    malloc_zone_t *zone = page ? NULL : registry_find_caller_made(block, &old_size);
    if (!page && !zone)
        misuse_report(OPERATION_REALLOC, block, NULL);
    if (size == 0) {
        zonealloc_free(block);
        return NULL;
    }
    if (page)
        return resize_block(page, block, size);
    void *resized = zone->realloc(zone, block, size);
    if (!resized)
        errno = ENOMEM;
    return resized;
}

void *reallocf(void *block, size_t size)
{
    void *resized = zonealloc_realloc(block, size);
    if (!resized && size != 0) {
        zonealloc_free(block);
        errno = ENOMEM;
    }
    return resized;
}

static malloc_zone_t *find_registered_zone(const void *block, size_t *size)
{
    struct page *page = block_find_live(block, NULL);
    if (page && atomic_load_explicit(&page->zone->registered, memory_order_relaxed)) {
        *size = block_usable_size(page, block);
        return &page->zone->table;
    }
    *size = 0;
    return block ? registry_find_caller_made(block, size) : NULL;
}

malloc_zone_t *malloc_zone_from_ptr(const void *block)
{
    size_t size;
    return find_registered_zone(block, &size);
}

size_t malloc_size(const void *block)
{
    size_t size;
    find_registered_zone(block, &size);
    return size;
}

size_t malloc_good_size(size_t size)
{
    return good_size(size);
}

malloc_zone_t *zonealloc_zone_containing(const void *address)
{
    const struct page *page = supply_find_enclosing_page(address);
    return page && page->zone ? &page->zone->table : NULL;
}

boolean_t malloc_zone_claimed_address(malloc_zone_t *zone, void *address)
{
    if (!address)
        return false;
    return zone->version < 10 || !zone->claimed_address || zone->claimed_address(zone, address);
}

static bool disclaims(malloc_zone_t *zone, void *address)
{
    return !malloc_zone_claimed_address(zone, address);
}

boolean_t malloc_claimed_address(void *address)
{
    return zonealloc_zone_containing(address) || !registry_visit_caller_made(disclaims, address);
}
