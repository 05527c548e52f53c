/* From any address to the descriptor of the page there: one entry for each 64 KiB unit.
 *
 * The table has a leaf for every 64 GiB of addresses. The first leaf, the window, is centred on the
 * allocator's first mapping, so that free's fast path can index it directly. Writers hold
 * supply_lock; readers take no lock. */
#ifndef ZONE_PAGE_MAP_H
#define ZONE_PAGE_MAP_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UNIT_SHIFT = 16, LEAF_SHIFT = 36, ADDRESS_BITS = 48 };

#define UNIT_SIZE ((size_t)1 << UNIT_SHIFT)
#define LEAF_UNITS ((size_t)1 << (LEAF_SHIFT - UNIT_SHIFT))

struct page;
typedef _Atomic(struct page *) page_map_entry_t;

struct window {
    uintptr_t start;
    page_map_entry_t *entries;
};

/* The start of a window in which no pointer lies: far from every address, tagged or not. */
#define NO_WINDOW ((uintptr_t)0xa5c3 << ADDRESS_BITS)

/* Creates the window if need be. False when memory is out. */
bool page_map_get_window(struct window *window);

/* Makes sure that a range has entries. False when memory is out. */
bool page_map_cover(const void *start, size_t size);

/* The address must be covered. */
void page_map_set(const void *address, struct page *page);

/* NULL where no page has ever been. */
struct page *page_map_get(const void *address);

#endif
