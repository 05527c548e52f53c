#include "census.h"

#include "block.h"
#include "checkers.h"
#include "mapping.h"
#include "membership.h"
#include "misuse.h"
#include "report.h"

#include <string.h>

static void add_live(zonealloc_statistics_t *statistics, size_t count, size_t size)
{
    statistics->live_blocks += count;
    statistics->live_bytes += count * size;
}

static void count_page(struct page *page, void *context)
{
    struct census *census = context;
    size_t live = page_live_count(page);
    add_live(&census->total, live, page->slot_size - RED_ZONE);
    add_live(&census->classes[page->size_class], live, page->slot_size - RED_ZONE);
}

static void copy_account(zonealloc_statistics_t *statistics, const struct account *account)
{
    statistics->committed_bytes = account->committed;
    statistics->peak_bytes = account->peak;
}

void census_take(struct zone *zone, struct census *census)
{
    memset(census, 0, sizeof *census);
    membership_visit_pages(zone, count_page, census);
    lock_acquire(&supply_lock);
    copy_account(&census->total, &zone->total);
    for (size_t size_class = 0; size_class < CLASS_COUNT; size_class++)
        copy_account(&census->classes[size_class], &zone->classes[size_class]);
    lock_release(&supply_lock);
}

struct extent {
    char *start;
    size_t size;
    size_t slot_size;
};

enum { EXTENTS_ON_STACK = 128 };

struct page_list {
    struct extent *extents;
    size_t count; /* past the capacity, pages are only counted */
    size_t capacity;
    struct extent on_stack[EXTENTS_ON_STACK];
};

static void list_page(struct page *page, void *context)
{
    struct page_list *list = context;
    if (list->count < list->capacity)
        list->extents[list->count] = (struct extent){page_start(page), page->size, page->slot_size};
    list->count++;
}

static void drop_list(struct page_list *list)
{
    if (list->extents != list->on_stack)
        mapping_destroy(list->extents, list->capacity * sizeof(struct extent));
}

static bool list_pages(struct zone *zone, struct page_list *list)
{
    list->extents = list->on_stack;
    list->capacity = EXTENTS_ON_STACK;
    for (;;) {
        list->count = 0;
        membership_visit_pages(zone, list_page, list);
        if (list->count <= list->capacity)
            return true;
        drop_list(list);
        list->capacity = 2 * list->count;
        list->extents = kernel_map(list->capacity * sizeof(struct extent));
        if (!list->extents)
            return false;
    }
}

static void skip_slot(struct extent *extent)
{
    extent->start += extent->slot_size;
    extent->size -= extent->slot_size;
}

/* Moves the start of the extent up to its first live block. Each slot is looked up afresh, since
 * the visitor may have freed it; the lock keeps other threads from making a page there meanwhile.
 */
static bool find_live_block(struct extent *extent, struct zone *zone, size_t *size)
{
    const struct page *page = NULL;
    lock_acquire(&supply_lock);
    while (extent->size >= extent->slot_size && !(page = block_find_live(extent->start, zone)))
        skip_slot(extent);
    if (page)
        *size = block_usable_size(page, extent->start);
    lock_release(&supply_lock);
    return page != NULL;
}

static bool visit_blocks_in(struct extent extent, struct zone *zone, zonealloc_visitor_t *visitor,
                            void *context)
{
    for (size_t size; find_live_block(&extent, zone, &size); skip_slot(&extent))
        if (!visitor(extent.start, size, context))
            return false;
    return true;
}

static bool walk(struct zone *zone, bool blocks, zonealloc_visitor_t *visitor, void *context)
{
    struct page_list list;
    if (!list_pages(zone, &list))
        return false;
    bool going = true;
    for (size_t index = 0; going && index < list.count; index++) {
        struct extent extent = list.extents[index];
        going = blocks ? visit_blocks_in(extent, zone, visitor, context)
                       : visitor(extent.start, extent.size, context);
    }
    drop_list(&list);
    return true;
}

bool census_walk_blocks(struct zone *zone, zonealloc_visitor_t *visitor, void *context)
{
    return walk(zone, true, visitor, context);
}

bool census_walk_pages(struct zone *zone, zonealloc_visitor_t *visitor, void *context)
{
    return walk(zone, false, visitor, context);
}

static void print_statistics(int file, const zonealloc_statistics_t *statistics)
{
    report_to(file, "%zu live blocks, %zu live bytes, %y committed, %y at peak\n",
              statistics->live_blocks, statistics->live_bytes, statistics->committed_bytes,
              statistics->peak_bytes);
}

struct listing {
    int file;
    size_t remaining;
};

static bool print_block(void *block, size_t size, void *context)
{
    struct listing *listing = context;
    report_to(listing->file, "  live block %p of %zu bytes\n", block, size);
    return --listing->remaining > 0;
}

void census_print(struct zone *zone, int file, size_t listed)
{
    struct census census;
    census_take(zone, &census);
    report_to(file, "zonealloc: zone \"%.200s\" (%p): ", zone_label(&zone->table), &zone->table);
    print_statistics(file, &census.total);
    for (size_t size_class = 0; size_class < CLASS_COUNT; size_class++) {
        if (census.classes[size_class].peak_bytes == 0)
            continue;
        if (size_class == LARGE_CLASS)
            report_to(file, "  larger: ");
        else
            report_to(file, "  %6zu: ", size_of_class(size_class));
        print_statistics(file, &census.classes[size_class]);
    }
    if (listed == 0)
        return;
    census_walk_blocks(zone, print_block, &(struct listing){file, listed});
    if (census.total.live_blocks > listed)
        report_to(file, "  and %zu more\n", census.total.live_blocks - listed);
}
