#include "allocate.h"

#include "fast_path.h"
#include "large.h"
#include "membership.h"
#include "misuse.h"
#include "purge.h"
#include "refill.h"
#include "thread.h"
#include "upkeep.h"

#include <errno.h>
#include <string.h>

enum { SCRIBBLE_NEW = 0xaa };

/* The second attempt at a request comes after making room, and settles for less. */
enum attempt { FIRST_ATTEMPT, LAST_ATTEMPT };

static bool replace_page(struct heap *heap, size_t lane, enum attempt attempt)
{
    bool populate = false;
    lock_acquire(&heap->owner->lock);
    heap_put_down(heap, lane);
    if (attempt == LAST_ATTEMPT)
        heap_tighten(heap);
    bool found = heap_reuse_page(heap, lane) || heap_add_page(heap, lane, false, &populate) ||
                 (attempt == LAST_ATTEMPT && heap_add_page(heap, lane, true, &populate));
    lock_release(&heap->owner->lock);
    /* One system call costs far less than a fault for every kernel page. */
    if (populate)
        kernel_advise(page_start(heap->current[lane]), UNIT_SIZE, MADV_POPULATE_WRITE);
    return found;
}

static ALWAYS_INLINE bool try_take(struct heap *heap, size_t lane, void **block)
{
    struct zonealloc_cursor *cursor = &heap->cursors[lane];
    return lane_is_batched(lane) ? try_take_batched(cursor, block)
                                 : try_take_unbatched(cursor, block);
}

static ALWAYS_INLINE bool try_current_page(struct heap *heap, size_t lane, void **block)
{
    return try_take(heap, lane, block) ||
           (heap->current[lane] && refill(heap, lane) && try_take(heap, lane, block));
}

static void *allocate_slot(struct zone *zone, size_t lane, enum attempt attempt)
{
    struct owner *owner = thread_enter();
    if (!owner)
        return NULL;
    struct heap *heap = owner_heap_in(owner, zone);
    if (!heap)
        heap = membership_add_heap(owner, zone, false);
    void *block = NULL;
    while (heap && !try_current_page(heap, lane, &block) && replace_page(heap, lane, attempt))
        continue;
    /* To Valgrind, a cursor's base would be a reference to the first slot. */
    if (CHECKERS && heap)
        park_cursor(&heap->cursors[lane]);
    thread_leave();
    return block;
}

static size_t lane_for(size_t size, bool cleared)
{
    return size_class_of(size) + (cleared && size <= BATCHED_SIZE_MAX ? 0 : FIRST_PLAIN_LANE);
}

/* `size` is a multiple of `alignment`. Then so is its class, and a page starts at a multiple of any
 * alignment up to a unit that one of its slots can hold. */
static void *attempt_block(struct zone *zone, size_t size, size_t alignment, bool cleared,
                           enum attempt attempt)
{
    void *block;
    size_t dirty_size = size;
    if (size > SLOT_SIZE_MAX || alignment > UNIT_SIZE) {
        block = large_allocate(zone, size, alignment, &dirty_size);
    } else {
        size_t lane = lane_for(size, cleared);
        block = allocate_slot(zone, lane, attempt);
        dirty_size = lane < FIRST_PLAIN_LANE ? 0 : size;
    }
    if (block && cleared && dirty_size > 0)
        memset(block, 0, smaller(size, dirty_size));
    return block;
}

/* A zone with a limit has most likely met it, and only its own pages help with that. */
static void make_room(struct zone *zone, size_t size)
{
    lock_acquire(&supply_lock);
    bool at_limit = !zone_has_room(zone, 2 * larger(size, MIB));
    lock_release(&supply_lock);
    upkeep_release_unused(at_limit ? zone : NULL);
    if (!at_limit)
        purge_address_space();
}

static void *allocate_block(struct zone *zone, size_t size, size_t alignment, bool cleared)
{
    misuse_check_zone_alive(zone);
    void *block = NULL;
    if (size <= LARGE_SIZE_MAX && alignment <= LARGE_SIZE_MAX) {
        size = round_up(larger(size, 1), smaller(larger(alignment, QUANTUM), UNIT_SIZE));
        block = attempt_block(zone, size, alignment, cleared, FIRST_ATTEMPT);
        if (!block) {
            make_room(zone, size);
            block = attempt_block(zone, size, alignment, cleared, LAST_ATTEMPT);
        }
    }
    upkeep_poll_now_and_then();
    if (!block)
        errno = ENOMEM;
    return block;
}

/* The checkers forbid a slot until it is handed out, so it cannot be cleared ahead. */
static void *allocate_for_debugging(struct zone *zone, size_t size, size_t alignment, bool cleared)
{
    size_t padded = smaller(larger(size, 1), SIZE_MAX - RED_ZONE) + RED_ZONE;
    void *block = allocate_block(zone, padded, alignment, cleared && !CHECKERS);
    if (!block)
        return NULL;
    checkers_block_created(block, size);
    if (cleared && CHECKERS)
        memset(block, 0, size);
    if (!cleared && settings.scribble)
        memset(block, SCRIBBLE_NEW, CHECKERS ? size : good_size(size));
    return block;
}

static NEVER_INLINE void *allocate_anyhow(struct zone *zone, size_t size, size_t alignment,
                                          bool cleared)
{
    /* The first allocation is what reads the settings. */
    if (!this_thread.ended)
        thread_enter();
    if (is_debugging())
        return allocate_for_debugging(zone, size, alignment, cleared);
    return allocate_block(zone, size, alignment, cleared);
}

/* Most misses need only the next word of the current page. */
void *allocate_slow(struct zone *zone, size_t size, size_t alignment, bool cleared)
{
    struct heap *heap = owner_heap_in(fast_owner(), zone);
    if (heap && size - 1 < SLOT_SIZE_MAX && alignment <= UNIT_SIZE) {
        size_t rounded = round_up(size, alignment);
        size_t lane = lane_for(rounded, cleared);
        void *block;
        if (try_current_page(heap, lane, &block))
            return cleared && lane >= FIRST_PLAIN_LANE ? memset(block, 0, rounded) : block;
    }
    return allocate_anyhow(zone, size, alignment, cleared);
}

size_t good_size(size_t size)
{
    if (size > SIZE_MAX - 2 * UNIT_SIZE)
        return SIZE_MAX;
    size = larger(size, 1) + RED_ZONE;
    return (size > SLOT_SIZE_MAX ? round_up(size, UNIT_SIZE) : size_of_class(size_class_of(size))) -
           RED_ZONE;
}
