#include "block.h"

#include "allocate.h"
#include "fast_path.h"
#include "heap.h"
#include "large.h"
#include "misuse.h"
#include "remote.h"
#include "supply.h"
#include "thread.h"
#include "upkeep.h"

#include <errno.h>
#include <string.h>

enum {
    SCRIBBLE_FREED = 0x55,
    /* While a page has remote frees pending, its owner frees there as other threads do. Once in so
     * many times it merges them, which opens the fast path again. */
    DETOURS_PER_MERGE = 32
};

/* The one place where an address becomes a page and a slot. */
static ALWAYS_INLINE struct page *locate(const void *address, const struct zone *zone, size_t *slot)
{
    struct page *page = window_lookup(fast_owner(), address);
    if (UNLIKELY(!page))
        page = page_map_get(address);
    /* A split unit and a tombstone have no slots. */
    if (page && page->slot_count == 0)
        page = slab_resolve(page, address);
    if (!page)
        return NULL;
    *slot = page_slot_at(page, address);
    return *slot < page->slot_count && (!zone || page->zone == zone) ? page : NULL;
}

struct page *block_find_live(const void *address, const struct zone *zone)
{
    size_t slot;
    struct page *page = locate(address, zone, &slot);
    return page && page_slot_is_live(page, slot) ? page : NULL;
}

size_t block_usable_size(const struct page *page, const void *block)
{
    checkers_block_measured(block, page->slot_size - RED_ZONE);
    return page->slot_size - RED_ZONE;
}

static NEVER_INLINE bool free_as_owner(struct owner *owner, struct page *page, size_t slot)
{
    lock_acquire(&owner->lock);
    /* The page can only have gone meanwhile if this block was not live. */
    bool freed =
        (page_owner_word(page) & ~OWNER_PENDING) == (uintptr_t)owner && heap_free_slot(page, slot);
    lock_release(&owner->lock);
    upkeep_poll();
    return freed;
}

static NEVER_INLINE bool free_large(struct page *page, void *block)
{
    bool freed = large_free(page, block);
    upkeep_poll();
    return freed;
}

static NEVER_INLINE bool prepare_free_for_debugging(const struct page *page, size_t slot,
                                                    void *block)
{
    if (!page_slot_is_live(page, slot))
        return false;
    if (settings.scribble && page->kind != PAGE_MAPPING)
        memset(block, SCRIBBLE_FREED, block_usable_size(page, block));
    checkers_block_freed(block, page->slot_size);
    return true;
}

bool block_free(void *address, const struct zone *zone)
{
    size_t slot;
    struct page *page = locate(address, zone, &slot);
    if (!page || (UNLIKELY(is_debugging()) && !prepare_free_for_debugging(page, slot, address)))
        return false;
    struct owner *owner = this_thread.owner;
    uintptr_t owner_word = page_owner_word(page);
    if (owner_word == 0)
        return free_large(page, address);
    if (owner_word == (uintptr_t)owner)
        return free_owned_slot(page, slot) || free_as_owner(owner, page, slot);
    if (owner_word == ((uintptr_t)owner | OWNER_PENDING) &&
        ++owner->detour_count % DETOURS_PER_MERGE == 0)
        return free_as_owner(owner, page, slot);
    enum remote_outcome outcome = remote_free(page, slot);
    if (UNLIKELY(outcome == REMOTE_FREED_AND_NOTICED))
        upkeep_poll();
    return outcome != REMOTE_NOT_LIVE;
}

static void *move_block(struct page *page, void *block, size_t size)
{
    struct heap *heap = &fast_owner()->default_heap;
    void *moved;
    if (page->zone != &default_zone || !try_malloc(heap, size, &moved))
        moved = allocate_slow(page->zone, size, QUANTUM, false);
    if (!moved)
        return NULL;
    memcpy(moved, block, smaller(size, block_usable_size(page, block)));
    if (!try_free(block, NULL) && !block_free(block, NULL))
        misuse_report(OPERATION_REALLOC, block, NULL);
    return moved;
}

static void *resize_or_move(struct page *page, void *block, size_t size)
{
    bool stays_large = page->size_class == LARGE_CLASS && size > SLOT_SIZE_MAX;
    void *resized = NULL;
    if (stays_large && size <= LARGE_SIZE_MAX && !is_debugging())
        resized = large_resize(page, size);
    return resized ? resized : move_block(page, block, size);
}

void *block_resize(struct page *page, void *block, size_t size)
{
    size_t old_size = page->slot_size;
    bool is_large = page->size_class == LARGE_CLASS;
    size_t least_kept = is_large ? old_size / 4 * 3 : old_size / 2;
    if (!CHECKERS && size <= old_size && (size > least_kept || old_size == QUANTUM))
        return block;
    int saved_errno = errno;
    /* Slot classes are geometric already. Room to spare keeps the bytes that a large block's growth
     * copies linear too. */
    size_t roomy_size = old_size + old_size / 4;
    void *resized = NULL;
    if (is_large && size > old_size && size < roomy_size && !CHECKERS)
        resized = resize_or_move(page, block, roomy_size);
    if (!resized)
        resized = resize_or_move(page, block, size);
    if (!resized && size <= old_size - RED_ZONE) {
        block_usable_size(page, block);
        resized = block;
    }
    if (resized)
        errno = saved_errno;
    return resized;
}
