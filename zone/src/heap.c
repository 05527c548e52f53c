#include "heap.h"

#include "misuse.h"
#include "page_plan.h"
#include "supply.h"

#include <string.h>

/* Spare pages let a thread's use rise and fall without taking supply_lock. */
#define SPARE_SIZE_MAX MIB

/* An owner whose pages others empty may be asleep, so it is left fewer. */
#define REMOTE_SPARE_SIZE_MAX (2 * UNIT_SIZE)

struct owner orphanage;

void heap_initialize(struct heap *heap, struct zone *zone, struct owner *owner)
{
    memset(heap->current, 0, offsetof(struct heap, zone) - offsetof(struct heap, current));
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        park_cursor(&heap->cursors[lane]);
    heap->zone = zone;
    heap->owner = owner;
    heap->tight = false;
}

static void set_state(struct page *page, enum page_state state)
{
    atomic_store_explicit(&page->state, (unsigned char)state, memory_order_relaxed);
}

static struct bin *bin_of(const struct page *page)
{
    return &page->heap->bins[page->size_class];
}

/* Keeps OWNER_PENDING, which changes only under the lock. */
static void join_heap(struct page *page, struct heap *heap)
{
    uintptr_t pending = page_owner_word(page) & OWNER_PENDING;
    page->heap = heap;
    bin_of(page)->size += page->size;
    heap->used_classes |= (uint64_t)1 << page->size_class;
    /* Release: pairs with the load in owner_of. */
    atomic_store_explicit(&page->owner, (uintptr_t)heap->owner | pending, memory_order_release);
}

/* For a page that is not current. */
static void unlink_page(struct page *page)
{
    if (page_state(page) == PAGE_FULL) {
        list_remove(&page->heap->full, &page->link);
    } else if (page_state(page) == PAGE_OPEN) {
        list_remove(&bin_of(page)->open, &page->link);
    } else {
        list_remove(&bin_of(page)->spare, &page->link);
        page->heap->owner->spare_size -= page->size;
    }
}

/* For a page in no list. */
static void leave_heap(struct page *page)
{
    page_forget_blocks(page);
    atomic_store_explicit(&page->owner, 0, memory_order_relaxed);
    bin_of(page)->size -= page->size;
}

static void merge_remote_frees(struct page *page)
{
    uintptr_t owner = page_owner_word(page);
    if (!(owner & OWNER_PENDING))
        return;
    /* This store and the loads of the remote words are sequentially consistent, like their partners
     * in remote_free: either the loads see a freer's bit, or the freer sees the flag gone. */
    atomic_store(&page->owner, owner & ~OWNER_PENDING);
    for (size_t word = 0; word < words_for_slots(page->slot_count); word++) {
        uint64_t *remote_word = &page_remote_bits(page)[word];
        uint64_t remote = __atomic_load_n(remote_word, __ATOMIC_SEQ_CST);
        if (!remote)
            continue;
        uint64_t free = peek_word(&page_free_bits(page)[word]);
        if (free & remote)
            misuse_report_racing_free(page, word * WORD_BITS + lowest_bit(free & remote));
        __atomic_store_n(&page_free_bits(page)[word], free | remote, __ATOMIC_RELAXED);
        /* Release: pairs with the load in page_slot_is_live and the update in remote_free. */
        __atomic_fetch_and(remote_word, ~remote, __ATOMIC_RELEASE);
    }
}

static void retire_page(struct page *page, size_t spare_size_max)
{
    struct owner *owner = page->heap->owner;
    if (owner->spare_size + page->size <= spare_size_max) {
        owner->spare_size += page->size;
        set_state(page, PAGE_SPARE);
        list_prepend(&bin_of(page)->spare, &page->link);
        return;
    }
    leave_heap(page);
    lock_acquire(&supply_lock);
    supply_release_page(page);
    lock_release(&supply_lock);
}

/* Puts a page that is in no list where its free slots say. The countdown ends one short of the free
 * that changes the state again. */
static void file_page(struct page *page, size_t free_count)
{
    size_t reopen_count = heap_reopen_count(page->heap, page);
    if (free_count == page->slot_count) {
        retire_page(page, SPARE_SIZE_MAX);
    } else if (free_count >= reopen_count) {
        page->countdown = (int32_t)(page->slot_count - free_count - 1);
        set_state(page, PAGE_OPEN);
        list_append(&bin_of(page)->open, &page->link);
    } else {
        page->countdown = (int32_t)(reopen_count - free_count - 1);
        set_state(page, PAGE_FULL);
        list_append(&page->heap->full, &page->link);
    }
}

static void settle_page(struct page *page)
{
    merge_remote_frees(page);
    file_page(page, page_free_count(page));
}

static void make_current(struct page *page, size_t lane)
{
    struct heap *heap = page->heap;
    set_state(page, PAGE_CURRENT);
    page->countdown = CURRENT_COUNTDOWN;
    heap->current[lane] = page;
    heap->progress[lane].next_word = 0;
    heap->progress[lane].sweeping = false;
}

static struct page *take_current(struct heap *heap, size_t lane)
{
    struct page *page = heap->current[lane];
    heap->current[lane] = NULL;
    park_cursor(&heap->cursors[lane]);
    return page;
}

void heap_put_down(struct heap *heap, size_t lane)
{
    if (heap->current[lane])
        settle_page(take_current(heap, lane));
}

void heap_put_down_if_unused(struct heap *heap, size_t lane)
{
    if (heap->current[lane] && page_has_no_live_slot(heap->current[lane]))
        heap_put_down(heap, lane);
}

void heap_put_down_all(struct heap *heap)
{
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        heap_put_down(heap, lane);
}

static struct page *take_usable_page(struct heap *heap, size_t size_class)
{
    struct bin *bin = &heap->bins[size_class];
    for (struct page *page; (page = page_of_link(bin->open ? bin->open : bin->spare));) {
        unlink_page(page);
        if (!(page_owner_word(page) & OWNER_PENDING))
            return page;
        /* A remote free opened it, and may have been the only one. */
        merge_remote_frees(page);
        size_t free_count = page_free_count(page);
        if (free_count >= heap_reopen_count(heap, page))
            return page;
        file_page(page, free_count);
    }
    return NULL;
}

static struct page *adopt_page(struct heap *heap, size_t size_class)
{
    /* Acquire: pairs with the store in orphan_heap. */
    struct heap *orphans = atomic_load_explicit(&heap->zone->orphans, memory_order_acquire);
    if (!orphans)
        return NULL;
    lock_acquire(&orphanage.lock);
    if (heap->tight)
        heap_tighten(orphans);
    struct page *page = take_usable_page(orphans, size_class);
    if (page) {
        bin_of(page)->size -= page->size;
        join_heap(page, heap);
        set_state(page, PAGE_CURRENT);
    }
    lock_release(&orphanage.lock);
    return page;
}

bool heap_reuse_page(struct heap *heap, size_t lane)
{
    struct page *page = take_usable_page(heap, class_of_lane(lane));
    if (!page)
        page = adopt_page(heap, class_of_lane(lane));
    if (page)
        make_current(page, lane);
    return page != NULL;
}

/* A growing heap looks at its lanes in turn, so that classes it has left do not keep their pages.
 */
static void drop_an_idle_page(struct heap *heap)
{
    heap->lane_to_inspect = (uint8_t)((heap->lane_to_inspect + 1) % LANE_COUNT);
    heap_put_down_if_unused(heap, heap->lane_to_inspect);
}

bool heap_add_page(struct heap *heap, size_t lane, bool least, bool *populate)
{
    if (heap->bins[class_of_lane(lane)].size > 0)
        drop_an_idle_page(heap);
    else
        heap->progress[lane].batch_shift = 0;
    struct page_request request = plan_page(heap, class_of_lane(lane), least);
    size_t dirty_size;
    lock_acquire(&supply_lock);
    struct page *page = supply_create_page(&request, &dirty_size);
    lock_release(&supply_lock);
    if (!page)
        return false;
    page->first_untouched = dirty_size == 0 ? 0 : (uint32_t)page->slot_count;
    join_heap(page, heap);
    make_current(page, lane);
    *populate = request.dense && dirty_size == 0;
    return true;
}

bool heap_free_slot(struct page *page, size_t slot)
{
    merge_remote_frees(page);
    uint64_t *word = &page_free_bits(page)[slot / WORD_BITS];
    uint64_t bit = (uint64_t)1 << slot % WORD_BITS;
    if (peek_word(word) & bit)
        return false;
    __atomic_store_n(word, peek_word(word) | bit, __ATOMIC_RELAXED);
    if (page_state(page) == PAGE_CURRENT) {
        page->countdown = CURRENT_COUNTDOWN;
    } else {
        unlink_page(page);
        file_page(page, page_free_count(page));
    }
    return true;
}

/* With no live slot left the owner has nothing to free here, so any thread is a writer. */
static void retire_if_unused(struct page *page)
{
    if (page_has_no_live_slot(page)) {
        unlink_page(page);
        merge_remote_frees(page);
        retire_page(page, REMOTE_SPARE_SIZE_MAX);
    }
}

void heap_notice_remote_frees(struct page *page)
{
    atomic_store(&page->owner, page_owner_word(page) | OWNER_PENDING);
    if (page_state(page) == PAGE_FULL) {
        unlink_page(page);
        set_state(page, PAGE_OPEN);
        list_append(&bin_of(page)->open, &page->link);
    }
    if (page_state(page) == PAGE_OPEN)
        retire_if_unused(page);
}

void heap_tighten(struct heap *heap)
{
    if (heap->tight)
        return;
    heap->tight = true;
    struct link *pages = NULL;
    list_move_all(&pages, &heap->full);
    for (struct page *page; (page = page_of_link(list_take_first(&pages)));)
        settle_page(page);
}

/* The lane's batch, if any, stays as it is: free, and cleared. */
static void free_all_slots(struct heap *heap, size_t lane)
{
    struct page *page = heap->current[lane];
    page_forget_blocks(page);
    atomic_store_explicit(&page->owner, (uintptr_t)heap->owner, memory_order_relaxed);
    make_current(page, lane);
}

static void empty_lane(struct heap *heap, size_t lane, bool keep_batches, struct link **pages)
{
    if (!heap->current[lane])
        return;
    if (keep_batches && lane_is_batched(lane) && heap->current[lane]->size == UNIT_SIZE)
        free_all_slots(heap, lane);
    else
        list_append(pages, &take_current(heap, lane)->link);
}

/* Empties every lane and list into one list. */
static struct link *take_pages(struct heap *heap, bool keep_batches)
{
    struct link *pages = NULL;
    list_move_all(&pages, &heap->full);
    for (uint64_t classes = heap->used_classes; classes; classes &= classes - 1) {
        size_t size_class = lowest_bit(classes);
        struct bin *bin = &heap->bins[size_class];
        if (size_class < BATCHED_CLASS_COUNT)
            empty_lane(heap, size_class, keep_batches, &pages);
        empty_lane(heap, FIRST_PLAIN_LANE + size_class, keep_batches, &pages);
        LIST_FOR_EACH(link, bin->spare)
        heap->owner->spare_size -= page_of_link(link)->size;
        list_move_all(&pages, &bin->spare);
        list_move_all(&pages, &bin->open);
    }
    heap->used_classes &= keep_batches ? low_bits(BATCHED_CLASS_COUNT) : 0;
    return pages;
}

void heap_orphan_pages(struct heap *heap, struct heap *orphans)
{
    struct link *pages = take_pages(heap, false);
    orphans->owner = &orphanage;
    for (struct page *page; (page = page_of_link(list_take_first(&pages)));) {
        bin_of(page)->size -= page->size;
        join_heap(page, orphans);
        settle_page(page);
    }
}

static void release_list(const struct heap *heap, struct link *pages)
{
    if (!pages)
        return;
    lock_acquire(&supply_lock);
    for (struct page *page; (page = page_of_link(list_take_first(&pages)));) {
        leave_heap(page);
        /* The pages of a heap with no zone are already withdrawn. */
        if (heap->zone)
            supply_withdraw(page);
        supply_destroy_page(page);
    }
    lock_release(&supply_lock);
}

void heap_release_all(struct heap *heap)
{
    release_list(heap, take_pages(heap, false));
}

void heap_release_all_but_batches(struct heap *heap)
{
    release_list(heap, take_pages(heap, true));
}

static void retire_unused_open_pages(struct bin *bin)
{
    struct link *last = bin->open ? bin->open->previous : NULL;
    for (struct link *link = bin->open, *next; link; link = next) {
        next = link == last ? NULL : link->next;
        retire_if_unused(page_of_link(link));
    }
}

void heap_release_unused(struct heap *heap, bool thorough)
{
    struct link *pages = NULL;
    for (uint64_t classes = heap->used_classes; classes; classes &= classes - 1) {
        struct bin *bin = &heap->bins[lowest_bit(classes)];
        if (thorough)
            retire_unused_open_pages(bin);
        for (struct page *page; (page = page_of_link(bin->spare));) {
            unlink_page(page);
            list_append(&pages, &page->link);
        }
    }
    release_list(heap, pages);
}

static void visit_list(struct link *pages, page_visitor_t *visitor, void *context)
{
    LIST_FOR_EACH(link, pages)
    visitor(page_of_link(link), context);
}

void heap_visit_pages(const struct heap *heap, page_visitor_t *visitor, void *context)
{
    for (size_t lane = 0; lane < LANE_COUNT; lane++)
        if (heap->current[lane])
            visitor(heap->current[lane], context);
    visit_list(heap->full, visitor, context);
    for (uint64_t classes = heap->used_classes; classes; classes &= classes - 1) {
        visit_list(heap->bins[lowest_bit(classes)].open, visitor, context);
        visit_list(heap->bins[lowest_bit(classes)].spare, visitor, context);
    }
}
