/* Allocation in a built-in zone, for whatever the fast paths miss. */
#ifndef ZONE_ALLOCATE_H
#define ZONE_ALLOCATE_H

#include "zone.h"

/* Any size; `alignment` is a power of two. Sets ENOMEM when it gives NULL. */
void *allocate_slow(struct zone *zone, size_t size, size_t alignment, bool cleared);

/* The usable size of the block that a request gets; SIZE_MAX if there can be none. */
size_t good_size(size_t size);

#endif
