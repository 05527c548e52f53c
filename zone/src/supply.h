/* Makes and releases pages: descriptor, memory, page map and the zone's accounts together. Callers
 * hold supply_lock, except to look a page up. */
#ifndef ZONE_SUPPLY_H
#define ZONE_SUPPLY_H

#include "slab.h"
#include "zone.h"

struct page_request {
    struct zone *zone;
    enum page_kind kind; /* not a mapping */
    size_t size_class;
    size_t slot_size;
    size_t size;
    size_t alignment_units;
    bool dense;
};

/* The page is in no heap or list, and all its slots are free. NULL at the zone's limit, or when
 * memory is out. From `*dirty_size` on, its memory reads as zeros. */
struct page *supply_create_page(const struct page_request *request, size_t *dirty_size);

/* Enters a page in the page map and the accounts, or takes it out. */
void supply_publish(struct page *page);
void supply_withdraw(struct page *page);

/* For a withdrawn page. Leaves a mapping for the caller to unmap. */
void supply_destroy_page(struct page *page);

static inline void supply_release_page(struct page *page)
{
    supply_withdraw(page);
    supply_destroy_page(page);
}

/* The page, if any, in which a block could start at `address`. Safe for any address. */
static inline struct page *supply_find_page(const void *address)
{
    return slab_resolve(page_map_get(address), address);
}

/* The page whose memory holds `address`, or NULL. Safe for any address. */
struct page *supply_find_enclosing_page(const void *address);

#endif
