#include "shelf.h"

#include "supply.h"

bool shelf_put(struct heap *heap)
{
    if (heap->owner->shelf || heap->owner == &orphanage || heap->frugal)
        return false;
    heap_release_all_but_batches(heap);
    lock_acquire(&supply_lock);
    for (size_t lane = 0; lane_is_batched(lane); lane++)
        if (heap->current[lane])
            supply_withdraw(heap->current[lane]);
    lock_release(&supply_lock);
    heap->zone = NULL;
    heap->owner->shelf = heap;
    return true;
}

struct heap *shelf_take(struct owner *owner, struct zone *zone)
{
    struct heap *heap = owner->shelf;
    if (!heap || zone_limit(zone) != SIZE_MAX)
        return NULL;
    owner->shelf = NULL;
    heap->zone = zone;
    heap->tight = false;
    lock_acquire(&supply_lock);
    for (size_t lane = 0; lane_is_batched(lane); lane++) {
        if (heap->current[lane]) {
            heap->current[lane]->zone = zone;
            supply_publish(heap->current[lane]);
        }
    }
    lock_release(&supply_lock);
    return heap;
}

struct heap *shelf_clear(struct owner *owner)
{
    struct heap *heap = owner->shelf;
    owner->shelf = NULL;
    if (heap)
        heap_release_all(heap);
    return heap;
}
