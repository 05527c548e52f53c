/* The fast paths, compiled into each entry point of both libraries. They take no lock, make no
 * atomic update and call nothing. One that returns false has changed nothing. */
#ifndef ZONE_FAST_PATH_H
#define ZONE_FAST_PATH_H

#include "owner.h"

static ALWAYS_INLINE struct owner *fast_owner(void)
{
    return CONTAINER_OF(zonealloc_cursors_1, struct owner, default_heap.cursors);
}

/* Taking from a batch does not wait for the last free, which writes the bitmap. */
static ALWAYS_INLINE bool try_take_batched(struct zonealloc_cursor *cursor, void **block)
{
    if (UNLIKELY(!cursor->ready))
        return false;
    *block = zonealloc_cursor_take(cursor);
    return true;
}

/* A larger slot comes straight from the bitmap, so one that was just freed comes back while it is
 * still in the cache. `ready` holds the slot that was taken last: when that is free again, its
 * address is known without waiting for the bitmap. */
static ALWAYS_INLINE bool try_take_unbatched(struct zonealloc_cursor *cursor, void **block)
{
    uint64_t *word = cursor->word;
    uint64_t free = peek_word(word);
    uint64_t bit = cursor->ready;
    if (!(free & bit)) {
        if (UNLIKELY(!free))
            return false;
        cursor->ready = bit = free & -free;
    }
    *block = cursor->base + (size_t)(lowest_bit(bit) * cursor->slot_size);
    __atomic_store_n(word, free ^ bit, __ATOMIC_RELAXED);
    return true;
}

static ALWAYS_INLINE struct zonealloc_cursor *batched_cursor(struct zonealloc_cursor *first,
                                                             size_t size)
{
    size_t offset = fast_owner()->classes.cursor_offset[(size + QUANTUM - 1) / QUANTUM];
    return (struct zonealloc_cursor *)((char *)first + offset);
}

static ALWAYS_INLINE bool try_malloc(struct heap *heap, size_t size, void **block)
{
    struct zonealloc_cursor *cursors = heap->cursors + FIRST_PLAIN_LANE;
    if (LIKELY(size <= BATCHED_SIZE_MAX))
        return try_take_batched(batched_cursor(cursors, size), block);
    if (UNLIKELY(size > SLOT_SIZE_MAX))
        return false;
    size_t size_class =
        fast_owner()->classes.size_class[(size + COARSE_QUANTUM - 1) / COARSE_QUANTUM];
    return try_take_unbatched(cursors + size_class, block);
}

static ALWAYS_INLINE bool try_calloc(struct heap *heap, size_t size, void **block)
{
    return LIKELY(size <= BATCHED_SIZE_MAX) &&
           try_take_batched(batched_cursor(heap->cursors, size), block);
}

/* The page map's entry, if the address is in the window. */
static ALWAYS_INLINE struct page *window_lookup(const struct owner *owner, const void *address)
{
    size_t unit = ((uintptr_t)address - owner->window.start) >> UNIT_SHIFT;
    if (UNLIKELY(unit >= LEAF_UNITS))
        return NULL;
    /* Relaxed: a live block's entry was set before whatever handed this thread the block. */
    return atomic_load_explicit(&owner->window.entries[unit], memory_order_relaxed);
}

/* For a page of this thread's that has no remote frees pending. */
static ALWAYS_INLINE bool free_owned_slot(struct page *page, size_t slot)
{
    uint64_t *word = &page_free_bits(page)[slot / WORD_BITS];
    uint64_t before = peek_word(word);
    uint64_t bit = (uint64_t)1 << slot % WORD_BITS;
    if (UNLIKELY((before | bit) == before))
        return false;
    int32_t countdown = page->countdown - 1;
    if (UNLIKELY(countdown < 0))
        return false;
    page->countdown = countdown;
    /* Last, because another thread may retire a page with no live slot. Release: pairs with the
     * load in page_has_no_live_slot. */
    __atomic_store_n(word, before | bit, __ATOMIC_RELEASE);
    return true;
}

/* The page in which `block` starts a slot, if it is this thread's and has no remote frees pending.
 * With `zone`, only a page of that zone counts. */
static ALWAYS_INLINE struct page *find_owned_slot(const void *block, const struct zone *zone,
                                                  size_t *slot)
{
    struct owner *owner = fast_owner();
    struct page *page = window_lookup(owner, block);
    if (UNLIKELY(!page) || UNLIKELY(page_owner_word(page) != (uintptr_t)owner))
        return NULL;
    *slot = page_slot_at(page, block);
    if (UNLIKELY(*slot >= page->slot_count) || UNLIKELY(zone && page->zone != zone))
        return NULL;
    return page;
}

static ALWAYS_INLINE bool try_free(void *block, const struct zone *zone)
{
    size_t slot;
    struct page *page = find_owned_slot(block, zone, &slot);
    return page && free_owned_slot(page, slot);
}

/* As find_owned_slot, for a block that is live. */
static ALWAYS_INLINE struct page *find_owned_block(const void *block)
{
    size_t slot;
    struct page *page = find_owned_slot(block, NULL, &slot);
    if (!page ||
        UNLIKELY(peek_word(&page_free_bits(page)[slot / WORD_BITS]) >> slot % WORD_BITS & 1))
        return NULL;
    return page;
}

/* Whether a slot serves a new size well enough to stay. */
static ALWAYS_INLINE bool slot_suits(const struct page *page, size_t size)
{
    return size <= page->slot_size && size > page->slot_size / 2;
}

#endif
