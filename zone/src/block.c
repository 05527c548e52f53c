#include "block.h"

#include "fast_path.h"
#include "heap.h"
#include "large.h"
#include "misuse.h"
#include "registry.h"
#include "remote.h"
#include "supply.h"
#include "thread.h"
#include "upkeep.h"

#include <string.h>

enum {
    SCRIBBLE_FREED = 0x55,
    /* While a page has remote frees pending, its owner frees there as other threads do. Once in so
     * many times it merges them, which opens the fast path again. */
    DETOURS_PER_MERGE = 32
};

/* From the page map's entry for an address to its page and slot. */
static ALWAYS_INLINE struct page *locate_in(struct page *page, const void *address,
                                            const struct zone *zone, size_t *slot)
{
    /* A split unit and a tombstone have no slots. */
    if (page && UNLIKELY(page->slot_count == 0))
        page = slab_resolve(page, address);
    if (UNLIKELY(!page))
        return NULL;
    *slot = page_slot_at(page, address);
    return *slot < page->slot_count && (!zone || page->zone == zone) ? page : NULL;
}

static ALWAYS_INLINE struct page *locate(const void *address, const struct zone *zone, size_t *slot)
{
    struct page *page = window_lookup(fast_owner(), address);
    return locate_in(LIKELY(page) ? page : page_map_get(address), address, zone, slot);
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

static NEVER_INLINE void free_unknown(void *address, const struct zone *zone)
{
    size_t size;
    malloc_zone_t *table = zone ? NULL : registry_find_caller_made(address, &size);
    if (!table)
        misuse_report(OPERATION_FREE, address, zone);
    if (table->version >= 6 && table->free_definite_size)
        table->free_definite_size(table, address, size);
    else
        table->free(table, address);
}

static NEVER_INLINE void free_as_owner(void *block, struct page *page, size_t slot)
{
    struct owner *owner = this_thread.owner;
    bool is_current = page_state(page) == PAGE_CURRENT;
    lock_acquire(&owner->lock);
    /* The page can only have gone meanwhile if this block was not live. */
    bool freed =
        (page_owner_word(page) & ~OWNER_PENDING) == (uintptr_t)owner && heap_free_slot(page, slot);
    lock_release(&owner->lock);
    if (!freed)
        misuse_report(OPERATION_FREE, block, NULL);
    if (is_current)
        upkeep_poll();
    else
        upkeep_poll_now_and_then();
}

static NEVER_INLINE void free_large(void *block, struct page *page)
{
    if (!large_free(page, block))
        misuse_report(OPERATION_FREE, block, NULL);
    upkeep_poll_now_and_then();
}

static NEVER_INLINE void notify_owner(struct page *page)
{
    remote_send_notice(page);
    upkeep_poll();
}

static ALWAYS_INLINE void free_slot(void *block, struct page *page, size_t slot,
                                    struct owner *owner)
{
    uintptr_t owner_word = page_owner_word(page);
    if (UNLIKELY(owner_word == 0)) {
        free_large(block, page);
    } else if (owner_word == (uintptr_t)owner) {
        if (!free_owned_slot(page, slot))
            free_as_owner(block, page, slot);
    } else if (UNLIKELY(owner_word == ((uintptr_t)owner | OWNER_PENDING)) &&
               ++owner->detour_count % DETOURS_PER_MERGE == 0) {
        free_as_owner(block, page, slot);
    } else {
        enum remote_outcome outcome = remote_free(page, slot);
        if (UNLIKELY(outcome == REMOTE_NOT_LIVE))
            misuse_report(OPERATION_FREE, block, NULL);
        if (UNLIKELY(outcome == REMOTE_NOTICE_DUE))
            notify_owner(page);
    }
}

static NEVER_INLINE void free_anyhow(void *address, const struct zone *zone)
{
    if (!address)
        return;
    thread_note_slow_free();
    size_t slot;
    struct page *page = locate(address, zone, &slot);
    if (!page) {
        free_unknown(address, zone);
        return;
    }
    if (is_debugging() && page_slot_is_live(page, slot)) {
        if (settings.scribble && page->kind != PAGE_MAPPING)
            memset(address, SCRIBBLE_FREED, block_usable_size(page, address));
        checkers_block_freed(address, page->slot_size);
    }
    free_slot(address, page, slot, this_thread.owner);
}

/* A hit in the window shows that the thread has an owner and that no debugging aid is on. */
HOT void block_free(void *address, const struct zone *zone)
{
    struct owner *owner = fast_owner();
    size_t slot;
    struct page *page = locate_in(window_lookup(owner, address), address, zone, &slot);
    if (LIKELY(page))
        free_slot(address, page, slot, owner);
    else
        free_anyhow(address, zone);
}
