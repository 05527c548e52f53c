/* Slabs: pages smaller than a unit, which keep a zone with few blocks cheap. A split unit holds
 * slabs of one size, of any zones. Callers hold supply_lock, except to look a slab up. */
#ifndef ZONE_SLAB_H
#define ZONE_SLAB_H

#include "page.h"

enum { SLAB_SHIFT_MIN = 8, SLAB_SIZE_MIN = 1 << SLAB_SHIFT_MIN };

struct split_unit {
    struct page page;         /* its slots are the slabs */
    page_map_entry_t slabs[]; /* as the page map, for each slab */
};

/* Finds memory for a page whose size is a power of two below a unit, and aligns it to that size.
 * The page cannot be looked up until slab_set. */
bool slab_take(struct page *page);

/* Sets what a lookup in the slab finds. */
void slab_set(const struct page *page, struct page *found);

void slab_give(struct page *page);

/* The page that the page map has for `address`, or its slab there if the unit is split. */
static inline struct page *slab_resolve(struct page *page, const void *address)
{
    if (!page || page->kind != PAGE_SPLIT)
        return page;
    struct split_unit *unit = (struct split_unit *)page;
    /* Acquire: pairs with the store in slab_set. */
    return atomic_load_explicit(&unit->slabs[(uintptr_t)address % UNIT_SIZE >> page->rotation],
                                memory_order_acquire);
}

#endif
