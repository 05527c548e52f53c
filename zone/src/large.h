/* Blocks too large for a slot. Each is a page of its own, which belongs to its zone and to no
 * thread. Callers hold no lock. */
#ifndef ZONE_LARGE_H
#define ZONE_LARGE_H

#include "zone.h"

/* Larger requests fail at once. Below it, no rounding overflows. */
#define LARGE_SIZE_MAX ((size_t)1 << (ADDRESS_BITS - 1))

/* NULL at the zone's limit, or when memory is out. From `*dirty_size` on, the block is zeros. */
void *large_allocate(struct zone *zone, size_t size, size_t alignment, size_t *dirty_size);

/* False if the block is no longer this page's: another thread freed it first. */
bool large_free(struct page *page, const void *block);

/* Resizes without copying, which may still move a mapping. NULL if that cannot be done. */
void *large_resize(struct page *page, size_t size);

void large_free_all(struct zone *zone);

#endif
