#include "large.h"

#include "arena.h"
#include "checkers.h"
#include "density.h"
#include "kernel.h"
#include "mapping.h"
#include "purge.h"
#include "supply.h"

#include <errno.h>

#define RUN_SIZE_MAX (64 * MIB)
#define RUN_ALIGNMENT_MAX (CHUNK_UNITS * UNIT_SIZE)

/* Under supply_lock. */
static void *enlist(struct page *page)
{
    __atomic_store_n(page_free_bits(page), 0, __ATOMIC_RELAXED);
    list_append(&page->zone->large_pages, &page->link);
    return page_start(page);
}

static void *allocate_run(struct zone *zone, size_t size, size_t alignment, size_t *dirty_size)
{
    struct page_request request = {.zone = zone,
                                   .kind = PAGE_RUN,
                                   .size_class = LARGE_CLASS,
                                   .slot_size = size,
                                   .size = size,
                                   .alignment_units = alignment / UNIT_SIZE};
    lock_acquire(&supply_lock);
    struct page *page = supply_create_page(&request, dirty_size);
    void *block = page ? enlist(page) : NULL;
    if (page) {
        page->fresh_offset = (uint32_t)*dirty_size;
        density_apply(run_at(page->region, block, size));
    }
    lock_release(&supply_lock);
    return block;
}

/* The warm pool cannot serve a mapping, so as much of it goes: the peak then follows live bytes. */
static char *map(size_t size, size_t alignment)
{
    char *start = mapping_create_aligned(size, larger(alignment, RUN_ALIGNMENT_MAX));
    if (start && size > RUN_SIZE_MAX && warm_unit_count > 0)
        purge_bytes(size);
    return start;
}

static void *allocate_mapping(struct zone *zone, size_t size, size_t alignment)
{
    char *start = size <= zone_limit(zone) ? map(size, alignment) : NULL;
    if (!start)
        return NULL;
    lock_acquire(&supply_lock);
    bool allowed = zone_has_room(zone, size) && page_map_cover(start, size);
    struct page *page = allowed ? page_descriptor_create(size, 1) : NULL;
    if (page) {
        page->zone = zone;
        page->kind = PAGE_MAPPING;
        page->size_class = LARGE_CLASS;
        page_set_start(page, start);
        page->size = size;
        checkers_forbid(start, size);
        enlist(page);
        supply_publish(page);
    }
    lock_release(&supply_lock);
    if (!page)
        mapping_destroy(start, size);
    return page ? start : NULL;
}

void *large_allocate(struct zone *zone, size_t size, size_t alignment, size_t *dirty_size)
{
    size = round_up(size, UNIT_SIZE);
    *dirty_size = 0;
    if (size <= RUN_SIZE_MAX && alignment <= RUN_ALIGNMENT_MAX)
        return allocate_run(zone, size, larger(alignment, UNIT_SIZE), dirty_size);
    return allocate_mapping(zone, size, alignment);
}

/* Under supply_lock, which it drops while unmapping. */
static void release(struct page *page)
{
    char *start = page_start(page);
    size_t size = page->size;
    bool is_mapping = page->kind == PAGE_MAPPING;
    list_remove(&page->zone->large_pages, &page->link);
    supply_release_page(page);
    if (is_mapping) {
        lock_release(&supply_lock);
        checkers_allow(start, size);
        mapping_destroy(start, size);
        lock_acquire(&supply_lock);
    }
}

static void judge_density(struct page *page)
{
    if (page->kind == PAGE_RUN && page->fresh_offset < page->size &&
        density_learn(page_start(page) + page->fresh_offset, page->size - page->fresh_offset))
        page->fresh_offset = (uint32_t)page->size;
}

bool large_free(struct page *page, const void *block)
{
    judge_density(page);
    lock_acquire(&supply_lock);
    bool live = page_map_get(block) == page && page->size_class == LARGE_CLASS;
    if (live)
        release(page);
    lock_release(&supply_lock);
    return live;
}

void large_free_all(struct zone *zone)
{
    lock_acquire(&supply_lock);
    while (zone->large_pages)
        release(page_of_link(zone->large_pages));
    lock_release(&supply_lock);
}

static bool resize_run(struct page *page, size_t size)
{
    if (size < page->size) {
        arena_give(run_at(page->region, page_start(page) + size, page->size - size));
        return true;
    }
    struct run more = run_at(page->region, page_start(page) + page->size, size - page->size);
    if (size > RUN_SIZE_MAX || !arena_take_at(more))
        return false;
    size_t dirty_size = run_dirty_size(more);
    if (dirty_size > 0)
        page->fresh_offset = (uint32_t)(page->size + dirty_size);
    density_apply(more);
    return true;
}

/* The kernel moves page tables, not contents, so this is short enough to do under the lock. The
 * lock also keeps the old addresses from being entered in the page map by someone else too soon. */
static char *resize_mapping(const struct page *page, size_t size)
{
    if (!page_map_cover(page_start(page), size))
        return NULL;
    int error = kernel_resize(page_start(page), page->size, size);
    /* Only a lack of room is cured by moving. A mapping that the program has split, with madvise or
     * mprotect on a part, cannot be moved either. */
    if (error != ENOMEM)
        return error ? NULL : page_start(page);
    char *target = size > page->size ? mapping_create_aligned(size, RUN_ALIGNMENT_MAX) : NULL;
    if (!target)
        return NULL;
    if (!page_map_cover(target, size)) {
        mapping_destroy(target, size);
        return NULL;
    }
    /* A failed move may already have unmapped the target, so the target is no longer ours. */
    return kernel_move(page_start(page), page->size, target, size) ? target : NULL;
}

void *large_resize(struct page *page, size_t size)
{
    size = round_up(size, UNIT_SIZE);
    if (size == page->size)
        return page_start(page);
    if (size > page->size)
        judge_density(page);
    char *start = NULL;
    lock_acquire(&supply_lock);
    if (size < page->size || zone_has_room(page->zone, size - page->size)) {
        if (page->kind == PAGE_MAPPING)
            start = resize_mapping(page, size);
        else if (resize_run(page, size))
            start = page_start(page);
    }
    if (start) {
        supply_withdraw(page);
        page_set_start(page, start);
        page->size = page->slot_size = size;
        supply_publish(page);
    }
    lock_release(&supply_lock);
    return start;
}
