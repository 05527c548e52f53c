#include "slab.h"

#include "arena.h"

/* For each slab size. */
static struct {
    struct pool pool;
    struct link *with_room;
} sizes[UNIT_SHIFT];

/* In a split unit `countdown` is the number of free slabs, and no free slab lies below
 * `first_untouched`. */

static bool is_taken(const struct split_unit *unit, size_t index)
{
    const struct page *slab = atomic_load_explicit(&unit->slabs[index], memory_order_relaxed);
    return slab && slab->kind == PAGE_SLAB;
}

static bool add_unit(unsigned shift)
{
    size_t count = UNIT_SIZE >> shift;
    struct split_unit *unit =
        pool_take(&sizes[shift].pool, sizeof *unit + count * sizeof unit->slabs[0]);
    struct run run;
    if (!unit)
        return false;
    if (!arena_take(&run, 1, 1, false)) {
        pool_give(&sizes[shift].pool, unit);
        return false;
    }
    for (size_t index = 0; index < count; index++)
        atomic_store_explicit(&unit->slabs[index], NULL, memory_order_relaxed);
    struct page *page = &unit->page;
    page->kind = PAGE_SPLIT;
    page->region = run.region;
    page_set_start(page, run_start(run));
    page->rotation = (uint8_t)shift;
    page->countdown = (int32_t)count;
    page->first_untouched = 0;
    page_map_set(page_start(page), page);
    list_prepend(&sizes[shift].with_room, &page->link);
    return true;
}

bool slab_take(struct page *page)
{
    unsigned shift = lowest_bit(page->size);
    if (!sizes[shift].with_room && !add_unit(shift))
        return false;
    struct split_unit *unit = (struct split_unit *)page_of_link(sizes[shift].with_room);
    size_t index = unit->page.first_untouched;
    while (is_taken(unit, index))
        index++;
    unit->page.first_untouched = (uint32_t)index + 1;
    if (--unit->page.countdown == 0)
        list_remove(&sizes[shift].with_room, &unit->page.link);
    page->split_unit = unit;
    page_set_start(page, page_start(&unit->page) + (index << shift));
    return true;
}

static size_t index_in_unit(const struct page *page)
{
    return (uintptr_t)page_start(page) % UNIT_SIZE >> lowest_bit(page->size);
}

void slab_set(const struct page *page, struct page *found)
{
    /* Release: pairs with the load in slab_resolve. */
    atomic_store_explicit(&page->split_unit->slabs[index_in_unit(page)], found,
                          memory_order_release);
}

void slab_give(struct page *page)
{
    struct page *whole = &page->split_unit->page;
    unsigned shift = whole->rotation;
    whole->first_untouched = (uint32_t)smaller(whole->first_untouched, index_in_unit(page));
    if (whole->countdown++ == 0)
        list_append(&sizes[shift].with_room, &whole->link);
    if ((size_t)whole->countdown < UNIT_SIZE >> shift)
        return;
    list_remove(&sizes[shift].with_room, &whole->link);
    /* The whole unit inherits the last slab's tombstone. */
    page_map_set(page_start(whole), slab_resolve(whole, page_start(page)));
    arena_give(run_at(whole->region, page_start(whole), UNIT_SIZE));
    pool_give(&sizes[shift].pool, whole);
}
