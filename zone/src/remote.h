/* Frees by a thread that may not write the page's free bitmap. */
#ifndef ZONE_REMOTE_H
#define ZONE_REMOTE_H

#include "page.h"

enum remote_outcome { REMOTE_NOT_LIVE, REMOTE_FREED, REMOTE_FREED_AND_NOTICED };

/* Takes the owner's lock, and so must be called with none. */
void remote_notify_slow(struct page *page);

/* Once the bit is set, the owner may merge it and release the page, and the descriptor may pass to
 * another page. What follows the update therefore reads only atomic fields, and at worst sends a
 * needless notice, which is harmless to any page. */
static ALWAYS_INLINE enum remote_outcome remote_free(struct page *page, size_t slot)
{
    size_t word = slot / WORD_BITS;
    uint64_t bit = (uint64_t)1 << slot % WORD_BITS;
    uint64_t all_slots = page_word_mask(page, word);
    uint64_t *remote_word = &page_remote_bits(page)[word];
    if (!page_slot_is_live(page, slot))
        return REMOTE_NOT_LIVE;
    /* This update and the load of the owner are sequentially consistent, like their partners in
     * merge_remote_frees. The update also releases this thread's last use of the block to it. */
    if (__atomic_fetch_or(remote_word, bit, __ATOMIC_SEQ_CST) & bit)
        return REMOTE_NOT_LIVE;
    bool noticed = atomic_load(&page->owner) & OWNER_PENDING;
    /* Whoever frees the last slot of a word looks whether that was the page's last. */
    uint64_t dead = __atomic_load_n(remote_word, __ATOMIC_ACQUIRE);
    dead |= peek_word(&page_free_bits(page)[word]);
    if (LIKELY(noticed && (dead != all_slots || page_state(page) == PAGE_CURRENT)))
        return REMOTE_FREED;
    remote_notify_slow(page);
    return REMOTE_FREED_AND_NOTICED;
}

#endif
