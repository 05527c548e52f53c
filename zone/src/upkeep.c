#include "upkeep.h"

#include "membership.h"
#include "purge.h"
#include "thread.h"

/* Unused memory moves one step in each period: current page, spare page, warm unit, idle, purged.
 */
enum { PERIOD_MILLISECONDS = 1000 };

enum { CALLS_PER_POLL = 8 };

static _Atomic uint64_t next_ageing_time;

static void put_down_unused_pages(struct owner *owner)
{
    lock_acquire(&owner->lock);
    LIST_FOR_EACH(link, owner->heap_list)
    {
        struct heap *heap = heap_in_owner(link);
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            heap_put_down_if_unused(heap, lane);
    }
    lock_release(&owner->lock);
}

/* Nothing is due in the first period, so that a short program pays for none of this. */
void upkeep_poll(void)
{
    purge_excess();
    uint64_t now = kernel_milliseconds();
    struct owner *owner = this_thread.owner;
    if (owner && now >= owner->next_tidy_time) {
        if (owner->next_tidy_time != 0)
            put_down_unused_pages(owner);
        owner->next_tidy_time = now + PERIOD_MILLISECONDS;
    }
    uint64_t due = atomic_load_explicit(&next_ageing_time, memory_order_relaxed);
    if (now >= due &&
        atomic_compare_exchange_strong(&next_ageing_time, &due, now + PERIOD_MILLISECONDS) &&
        due != 0) {
        membership_release_spares();
        membership_clear_shelves();
        purge_idle();
    }
}

void upkeep_poll_now_and_then(void)
{
    if (this_thread.skipped_polls++ % CALLS_PER_POLL == 0)
        upkeep_poll();
    else
        purge_excess();
}

static void release_unused_in(struct heap *heap, void *context)
{
    (void)context;
    if (heap->owner == this_thread.owner)
        heap_put_down_all(heap);
    heap_release_unused(heap, true);
}

void upkeep_release_unused(struct zone *zone)
{
    membership_visit_heaps(zone, release_unused_in, NULL);
    if (!zone)
        membership_clear_shelves();
}

size_t upkeep_trim(struct zone *zone, size_t goal)
{
    upkeep_release_unused(zone);
    /* A shelved heap may be this zone's, from a reset. */
    if (zone)
        membership_clear_shelves();
    return purge_bytes(goal);
}
