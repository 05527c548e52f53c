#include "verify.h"

#include "arena.h"
#include "membership.h"
#include "misuse.h"
#include "supply.h"
#include "thread.h"

#include <string.h>

struct audit {
    struct zone *zone;
    size_t class_sizes[CLASS_COUNT];
    size_t heap_sizes[CLASS_COUNT];
    bool sound;
};

static void require(struct audit *audit, bool holds, const char *invariant, const void *where)
{
    if (holds)
        return;
    audit->sound = false;
    malloc_printf("zonealloc: zone \"%.200s\" is corrupt at %p: expected %s\n",
                  zone_label(&audit->zone->table), where, invariant);
}

#define REQUIRE(holds, where) require(audit, holds, #holds, where)

static void audit_page(struct page *page, void *context)
{
    struct audit *audit = context;
    const char *start = page_start(page);
    audit->class_sizes[page->size_class] += page->size;
    REQUIRE(page->zone == audit->zone, start);
    REQUIRE(supply_find_page(start) == page, start);
    REQUIRE(supply_find_enclosing_page(start + page->size - 1) == page, start);
    REQUIRE(page->slot_count == page->size / page->slot_size, start);
    size_t last = page->slot_count - 1;
    REQUIRE(page_slot_at(page, start + last * page->slot_size) == last, start);
    if (page->kind == PAGE_SLOTS || page->kind == PAGE_RUN)
        REQUIRE(run_is_taken(run_at(page->region, start, page->size)), start);
    for (size_t word = 0; word < words_for_slots(page->slot_count); word++) {
        /* A remote bit that is set stays set while the locks are held, so it is read first. */
        uint64_t remote = __atomic_load_n(&page_remote_bits(page)[word], __ATOMIC_ACQUIRE);
        uint64_t free = peek_word(&page_free_bits(page)[word]);
        REQUIRE((free & remote) == 0, start);
        REQUIRE(((free | remote) & ~page_word_mask(page, word)) == 0, start);
    }
}

static bool is_at_rest(const struct heap *heap)
{
    return heap->owner == this_thread.owner || heap->owner == &orphanage;
}

static void audit_member(struct audit *audit, const struct heap *heap, const struct page *page,
                         enum page_state state)
{
    const char *start = page_start(page);
    audit->heap_sizes[page->size_class] += page->size;
    REQUIRE(page->heap == heap, start);
    REQUIRE((page_owner_word(page) & ~OWNER_PENDING) == (uintptr_t)heap->owner, start);
    REQUIRE(page_state(page) == state, start);
    REQUIRE(page->slot_size == size_of_class(page->size_class), start);
    size_t free_count = page_free_count(page);
    if (state == PAGE_SPARE)
        REQUIRE(free_count == page->slot_count, start);
    if (!is_at_rest(heap) || page_owner_word(page) & OWNER_PENDING)
        return;
    if (state == PAGE_OPEN)
        REQUIRE(free_count + (size_t)page->countdown + 1 == page->slot_count, start);
    if (state == PAGE_FULL)
        REQUIRE(free_count + (size_t)page->countdown + 1 == heap_reopen_count(heap, page), start);
}

static void audit_list(struct audit *audit, const struct heap *heap, struct link *pages,
                       enum page_state state)
{
    LIST_FOR_EACH(link, pages)
    {
        REQUIRE(link->next->previous == link, link);
        audit_member(audit, heap, page_of_link(link), state);
    }
}

static void audit_lane(struct audit *audit, const struct heap *heap, size_t lane)
{
    const struct page *page = heap->current[lane];
    if (page) {
        audit_member(audit, heap, page, PAGE_CURRENT);
        REQUIRE(page->size_class == class_of_lane(lane), page_start(page));
    }
    const struct zonealloc_cursor *cursor = &heap->cursors[lane];
    if (!is_at_rest(heap))
        return;
    if (!page || cursor->word == &cursor->ready) {
        REQUIRE(cursor->ready == 0 && *cursor->word == 0, cursor);
        return;
    }
    size_t word = (size_t)(cursor->word - page_free_bits(page));
    REQUIRE(word < words_for_slots(page->slot_count), page_start(page));
    REQUIRE(cursor->base == page_start(page) + word * WORD_BITS * page->slot_size,
            page_start(page));
    if (lane_is_batched(lane))
        REQUIRE((cursor->ready & ~peek_word(cursor->word)) == 0, page_start(page));
}

static void audit_heap(struct heap *heap, void *context)
{
    struct audit *audit = context;
    memset(audit->heap_sizes, 0, sizeof audit->heap_sizes);
    REQUIRE(heap->zone == audit->zone, heap);
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        audit_lane(audit, heap, lane);
    audit_list(audit, heap, heap->full, PAGE_FULL);
    for (size_t size_class = 0; size_class < SLOT_CLASS_COUNT; size_class++) {
        audit_list(audit, heap, heap->bins[size_class].open, PAGE_OPEN);
        audit_list(audit, heap, heap->bins[size_class].spare, PAGE_SPARE);
        REQUIRE(heap->bins[size_class].size == audit->heap_sizes[size_class], heap);
    }
}

bool verify_zone(struct zone *zone)
{
    struct audit *audit = &(struct audit){.zone = zone, .sound = true};
    membership_freeze();
    membership_visit_heaps(zone, audit_heap, audit);
    membership_visit_pages(zone, audit_page, audit);
    size_t total = 0;
    for (size_t size_class = 0; size_class < CLASS_COUNT; size_class++) {
        const struct account *account = &zone->classes[size_class];
        REQUIRE(account->committed == audit->class_sizes[size_class], account);
        REQUIRE(account->committed <= account->peak, account);
        total += account->committed;
    }
    REQUIRE(zone->total.committed == total, zone);
    REQUIRE(arena_verify(), &arena);
    membership_thaw();
    return audit->sound;
}
