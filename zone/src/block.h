/* Finding and freeing a block of a built-in zone, given its address. With `zone`, a block of any
 * other zone does not count. Callers hold no lock. */
#ifndef ZONE_BLOCK_H
#define ZONE_BLOCK_H

#include "zone.h"

/* The page of the live block at `address`, or NULL. Safe for any address. */
struct page *block_find_live(const void *address, const struct zone *zone);

/* Tells the checkers that the program may use all of it. */
size_t block_usable_size(const struct page *page, const void *block);

/* Without `zone`, a block of a caller-made zone is freed there. Any other address but NULL is
 * reported as misuse. */
void block_free(void *address, const struct zone *zone);

#endif
