#include "supply.h"

#include "arena.h"
#include "checkers.h"

/* From the first multiple of this that lies in a large page, only such multiples have entries. */
#define ENTRY_STRIDE (2 * MIB)

static void set_entries(const struct page *page, struct page *found)
{
    if (page->kind == PAGE_SLAB) {
        slab_set(page, found);
        return;
    }
    for (size_t offset = 0; offset < page->size;) {
        page_map_set(page_start(page) + offset, found);
        bool starts_stride = (uintptr_t)(page_start(page) + offset) % ENTRY_STRIDE == 0;
        offset += starts_stride && page->size_class == LARGE_CLASS ? ENTRY_STRIDE : UNIT_SIZE;
    }
}

void supply_publish(struct page *page)
{
    zone_account(page, 0, page->size);
    set_entries(page, page);
}

void supply_withdraw(struct page *page)
{
    zone_account(page, page->size, 0);
    set_entries(page, &page->zone->tombstone);
}

static bool find_memory(struct page *page, const struct page_request *request, size_t *dirty_size)
{
    *dirty_size = page->size;
    if (page->kind == PAGE_SLAB)
        return slab_take(page);
    struct run run;
    if (!arena_take(&run, page->size / UNIT_SIZE, request->alignment_units, request->dense))
        return false;
    page->region = run.region;
    page_set_start(page, run_start(run));
    *dirty_size = run_dirty_size(run);
    return true;
}

struct page *supply_create_page(const struct page_request *request, size_t *dirty_size)
{
    if (!zone_has_room(request->zone, request->size))
        return NULL;
    struct page *page =
        page_descriptor_create(request->slot_size, request->size / request->slot_size);
    if (!page)
        return NULL;
    page->zone = request->zone;
    page->kind = (uint8_t)request->kind;
    page->size_class = (uint8_t)request->size_class;
    page->size = request->size;
    if (!find_memory(page, request, dirty_size)) {
        page_descriptor_destroy(page);
        return NULL;
    }
    page_free_all(page);
    checkers_forbid(page_start(page), page->size);
    supply_publish(page);
    return page;
}

void supply_destroy_page(struct page *page)
{
    if (page->kind == PAGE_SLAB)
        slab_give(page);
    else if (page->kind != PAGE_MAPPING)
        arena_give(run_at(page->region, page_start(page), page->size));
    page_descriptor_destroy(page);
}

static struct page *page_if_holding(struct page *page, const void *address)
{
    return page && (uintptr_t)address - (uintptr_t)page_start(page) < page->size ? page : NULL;
}

struct page *supply_find_enclosing_page(const void *address)
{
    struct page *page = page_if_holding(supply_find_page(address), address);
    const void *stride_start = (const void *)((uintptr_t)address & ~(ENTRY_STRIDE - 1));
    return page ? page : page_if_holding(supply_find_page(stride_start), address);
}
