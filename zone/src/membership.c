#include "membership.h"

#include "mapping.h"
#include "purge.h"
#include "shelf.h"

#include <string.h>

/* The heaps that are made while so many others are in use start frugally. */
enum { GENEROUS_HEAP_COUNT = 32 };

/* The order of locks: registry, membership, a thread's owner, the orphanage, purge, supply. */
static struct lock membership_lock;

static struct link *all_owners;
static struct owner *idle_owners;
static size_t heaps_in_use;
static struct pool owner_pool;
static struct pool heap_pool;

static void *take_record(struct pool *pool, size_t size)
{
    lock_acquire(&supply_lock);
    void *record = pool_take(pool, size);
    lock_release(&supply_lock);
    return record;
}

/* Under the owner's lock, as are unlink_heap and stop_using. */
static void link_heap(struct heap *heap)
{
    list_append(&heap->zone->heaps, &heap->in_zone);
    list_append(&heap->owner->heap_list, &heap->in_owner);
}

static void unlink_heap(struct heap *heap)
{
    list_remove(&heap->zone->heaps, &heap->in_zone);
    list_remove(&heap->owner->heap_list, &heap->in_owner);
}

static void add_default_heap(struct owner *owner)
{
    heap_initialize(&owner->default_heap, &default_zone, owner);
    lock_acquire(&owner->lock);
    link_heap(&owner->default_heap);
    lock_release(&owner->lock);
}

static bool heaps_are_many(void)
{
    return heaps_in_use >= GENEROUS_HEAP_COUNT;
}

static void start_using(struct heap *heap, bool frugal)
{
    heap->frugal = frugal;
    heaps_in_use++;
    heap->owner->heaps[heap->zone->number] = heap;
}

static void stop_using(struct heap *heap)
{
    heaps_in_use--;
    heap->owner->heaps[heap->zone->number] = NULL;
}

/* For NULL, or a heap that has no page and is in no list. */
static void destroy_heap(struct heap *heap)
{
    if (!heap)
        return;
    lock_acquire(&supply_lock);
    pool_give(&heap_pool, heap);
    lock_release(&supply_lock);
}

/* Under the locks of the heap's owner and the orphanage. Ending a thread must not need memory, so
 * where the zone has no heap of orphans yet, this one becomes it. */
static void orphan_heap(struct heap *heap)
{
    struct owner *owner = heap->owner;
    struct heap *orphans = atomic_load_explicit(&heap->zone->orphans, memory_order_relaxed);
    stop_using(heap);
    heap_orphan_pages(heap, orphans ? orphans : heap);
    if (!orphans) {
        list_remove(&owner->heap_list, &heap->in_owner);
        list_append(&orphanage.heap_list, &heap->in_owner);
        /* Release: pairs with the load in adopt_page. */
        atomic_store_explicit(&heap->zone->orphans, heap, memory_order_release);
    } else if (heap != &owner->default_heap) {
        unlink_heap(heap);
        destroy_heap(heap);
    }
}

static void retire_owner(struct owner *owner)
{
    if (!default_zone.orphans) {
        add_default_heap(&orphanage);
        default_zone.orphans = &orphanage.default_heap;
    }
    lock_acquire(&owner->lock);
    destroy_heap(shelf_clear(owner));
    lock_acquire(&orphanage.lock);
    /* The default heap stays, first in the list. */
    while (owner->heap_list->next != owner->heap_list)
        orphan_heap(heap_in_owner(owner->heap_list->next));
    orphan_heap(&owner->default_heap);
    owner->default_heap.tight = false;
    lock_release(&orphanage.lock);
    lock_release(&owner->lock);
    owner->thread = (kernel_thread_t){0, 0};
    owner->next_idle = idle_owners;
    idle_owners = owner;
}

void membership_retire_owner(struct owner *owner)
{
    lock_acquire(&membership_lock);
    retire_owner(owner);
    lock_release(&membership_lock);
}

/* A thread whose first allocation comes after its last key destructor never retires its owner.
 * Looking at two owners before making another keeps such leftovers to a bounded share. */
static void retire_forgotten_owners(void)
{
    for (int looked = 0; looked < 2 && all_owners && !idle_owners; looked++) {
        struct owner *owner = owner_in_all(all_owners);
        all_owners = all_owners->next;
        if (kernel_thread_has_ended(owner->thread))
            retire_owner(owner);
    }
}

static void fill_class_table(struct class_table *table)
{
    for (size_t size = QUANTUM; size <= BATCHED_SIZE_MAX; size += QUANTUM)
        table->cursor_offset[size / QUANTUM] =
            (uint16_t)(size_class_of(size) * sizeof(struct zonealloc_cursor));
    for (size_t size = COARSE_QUANTUM; size <= SLOT_SIZE_MAX; size += COARSE_QUANTUM)
        table->size_class[size / COARSE_QUANTUM] = (uint8_t)size_class_of(size);
}

static struct owner *create_owner(void)
{
    struct window window;
    lock_acquire(&supply_lock);
    struct owner *owner =
        page_map_get_window(&window) ? pool_take(&owner_pool, sizeof *owner) : NULL;
    lock_release(&supply_lock);
    if (!owner)
        return NULL;
    owner->window = window;
    fill_class_table(&owner->classes);
    owner->heaps = owner->inline_heaps;
    owner->heap_capacity = INLINE_HEAP_COUNT;
    add_default_heap(owner);
    list_append(&all_owners, &owner->in_all);
    return owner;
}

struct owner *membership_hire_owner(void)
{
    kernel_thread_t thread = kernel_current_thread();
    lock_acquire(&membership_lock);
    retire_forgotten_owners();
    struct owner *owner = idle_owners;
    if (owner)
        idle_owners = owner->next_idle;
    else
        owner = create_owner();
    if (owner) {
        owner->thread = thread;
        start_using(&owner->default_heap, heaps_are_many());
    }
    lock_release(&membership_lock);
    return owner;
}

static bool make_room_for_zone(struct owner *owner, size_t number)
{
    if (number < owner->heap_capacity)
        return true;
    size_t old_size = owner->heap_capacity * sizeof(struct heap *);
    size_t size = round_up(2 * number * sizeof(struct heap *), UNIT_SIZE);
    struct heap **heaps = mapping_create_sparse(size);
    if (!heaps)
        return false;
    memcpy(heaps, owner->heaps, old_size);
    if (owner->heaps != owner->inline_heaps)
        mapping_destroy(owner->heaps, old_size);
    owner->heaps = heaps;
    owner->heap_capacity = size / sizeof(struct heap *);
    return true;
}

static struct heap *find_heap(struct owner *owner, struct zone *zone, bool frugal)
{
    struct heap *heap = frugal ? NULL : shelf_take(owner, zone);
    if (!heap && (heap = take_record(&heap_pool, sizeof *heap)))
        heap_initialize(heap, zone, owner);
    return heap;
}

struct heap *membership_add_heap(struct owner *owner, struct zone *zone, bool frugal)
{
    lock_acquire(&membership_lock);
    lock_acquire(&owner->lock);
    frugal = frugal || heaps_are_many();
    struct heap *heap =
        make_room_for_zone(owner, zone->number) ? find_heap(owner, zone, frugal) : NULL;
    if (heap) {
        link_heap(heap);
        start_using(heap, frugal);
    }
    lock_release(&owner->lock);
    lock_release(&membership_lock);
    return heap;
}

void membership_drop_heap(struct heap *heap)
{
    struct owner *owner = heap->owner;
    lock_acquire(&membership_lock);
    lock_acquire(&owner->lock);
    lock_acquire(&orphanage.lock);
    orphan_heap(heap);
    lock_release(&orphanage.lock);
    lock_release(&owner->lock);
    lock_release(&membership_lock);
}

void membership_empty_zone(struct zone *zone)
{
    lock_acquire(&membership_lock);
    while (zone->heaps) {
        struct heap *heap = heap_in_zone(zone->heaps);
        struct owner *owner = heap->owner;
        lock_acquire(&owner->lock);
        if (owner == &orphanage)
            zone->orphans = NULL;
        else
            stop_using(heap);
        unlink_heap(heap);
        if (!shelf_put(heap)) {
            heap_release_all(heap);
            destroy_heap(heap);
        }
        lock_release(&owner->lock);
    }
    lock_release(&membership_lock);
}

static void visit_owner(struct owner *owner, heap_visitor_t *visitor, void *context)
{
    lock_acquire(&owner->lock);
    LIST_FOR_EACH(link, owner->heap_list)
    visitor(heap_in_owner(link), context);
    lock_release(&owner->lock);
}

void membership_visit_heaps(struct zone *zone, heap_visitor_t *visitor, void *context)
{
    lock_acquire(&membership_lock);
    if (zone) {
        LIST_FOR_EACH(link, zone->heaps)
        {
            struct heap *heap = heap_in_zone(link);
            lock_acquire(&heap->owner->lock);
            visitor(heap, context);
            lock_release(&heap->owner->lock);
        }
    } else {
        LIST_FOR_EACH(link, all_owners)
        visit_owner(owner_in_all(link), visitor, context);
        visit_owner(&orphanage, visitor, context);
    }
    lock_release(&membership_lock);
}

struct page_visit {
    page_visitor_t *visitor;
    void *context;
};

static void visit_pages_of(struct heap *heap, void *context)
{
    const struct page_visit *visit = context;
    heap_visit_pages(heap, visit->visitor, visit->context);
}

void membership_visit_pages(struct zone *zone, page_visitor_t *visitor, void *context)
{
    membership_visit_heaps(zone, visit_pages_of, &(struct page_visit){visitor, context});
    lock_acquire(&supply_lock);
    LIST_FOR_EACH(link, zone->large_pages)
    visitor(page_of_link(link), context);
    lock_release(&supply_lock);
}

static void release_spares_of(struct heap *heap, void *context)
{
    (void)context;
    if (heap->owner->spare_size > 0)
        heap_release_unused(heap, false);
}

void membership_release_spares(void)
{
    membership_visit_heaps(NULL, release_spares_of, NULL);
}

void membership_clear_shelves(void)
{
    lock_acquire(&membership_lock);
    LIST_FOR_EACH(link, all_owners)
    {
        struct owner *owner = owner_in_all(link);
        if (owner->shelf) {
            lock_acquire(&owner->lock);
            destroy_heap(shelf_clear(owner));
            lock_release(&owner->lock);
        }
    }
    lock_release(&membership_lock);
}

void membership_forget_threads(void)
{
    LIST_FOR_EACH(link, all_owners)
    owner_in_all(link)->thread = (kernel_thread_t){0, 0};
}

void membership_freeze(void)
{
    lock_freeze(&membership_lock);
    LIST_FOR_EACH(link, all_owners)
    lock_freeze(&owner_in_all(link)->lock);
    lock_freeze(&orphanage.lock);
    lock_freeze(&purge_lock);
    lock_freeze(&supply_lock);
}

void membership_thaw(void)
{
    lock_thaw(&supply_lock);
    lock_thaw(&purge_lock);
    lock_thaw(&orphanage.lock);
    LIST_FOR_EACH(link, all_owners)
    lock_thaw(&owner_in_all(link)->lock);
    lock_thaw(&membership_lock);
}
