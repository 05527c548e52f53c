/* A built-in zone's record and its accounts. */
#ifndef ZONE_ZONE_H
#define ZONE_ZONE_H

#include "page.h"
#include "size_class.h"

#include <malloc/malloc.h>

struct account {
    size_t committed;
    size_t peak;
};

struct zone {
    void *pool_link;     /* so that a destroyed zone keeps a table that can report its use */
    malloc_zone_t table; /* reserved1 points back at this record */
    size_t number;       /* dense, and fixed for the life of the record; 0 is the default zone */
    atomic_size_t limit;
    atomic_bool alive;
    atomic_bool registered;
    size_t registry_index;
    _Atomic(void *) log_address;

    /* Under membership_lock. */
    struct link *heaps;
    _Atomic(struct heap *) orphans; /* the heap that has the pages of ended threads, if any */

    /* Under supply_lock. */
    struct link *large_pages;
    struct account total;
    struct account classes[CLASS_COUNT];

    struct page tombstone;
};

/* The layers below the function table must not depend on it, so the record is defined beside it. */
extern struct zone default_zone;

/* NULL for a caller-made zone. */
static inline struct zone *builtin_zone(const malloc_zone_t *table)
{
    return table->reserved1;
}

static inline size_t zone_limit(const struct zone *zone)
{
    return atomic_load_explicit(&zone->limit, memory_order_relaxed);
}

/* Callers of the rest hold supply_lock. */

static inline bool zone_has_room(const struct zone *zone, size_t size)
{
    return size <= zone_limit(zone) - smaller(zone->total.committed, zone_limit(zone));
}

static inline void account_change(struct account *account, size_t old_size, size_t new_size)
{
    account->committed += new_size - old_size;
    account->peak = larger(account->peak, account->committed);
}

/* Records that a page has changed size; 0 stands for no page. */
static inline void zone_account(const struct page *page, size_t old_size, size_t new_size)
{
    account_change(&page->zone->total, old_size, new_size);
    account_change(&page->zone->classes[page->size_class], old_size, new_size);
}

#endif
