/* Frees by a thread that may not write the page's free bitmap. */
#ifndef ZONE_REMOTE_H
#define ZONE_REMOTE_H

#include "page.h"

enum remote_outcome { REMOTE_NOT_LIVE, REMOTE_FREED, REMOTE_NOTICE_DUE };

/* Once the bit is set, the owner may merge it and release the page, and the descriptor may pass to
 * another page. What follows the update therefore reads only atomic fields, and at worst asks for a
 * needless notice, which is harmless to any page. */
static ALWAYS_INLINE enum remote_outcome remote_free(struct page *page, size_t slot)
{
    size_t word = slot / WORD_BITS;
    uint64_t bit = (uint64_t)1 << slot % WORD_BITS;
    uint64_t all_slots = page_word_mask(page, word);
    uint64_t *remote_word = &page_remote_bits(page)[word];
    /* Acquire, and before the free word, as in page_slot_is_live. */
    uint64_t remote = __atomic_load_n(remote_word, __ATOMIC_ACQUIRE);
    uint64_t dead;
    /* The update and the load of the owner are sequentially consistent, like their partners in
     * merge_remote_frees. The update also releases this thread's last use of the block to it. */
    do {
        dead = remote | peek_word(&page_free_bits(page)[word]);
        if (UNLIKELY(dead & bit))
            return REMOTE_NOT_LIVE;
    } while (UNLIKELY(!__atomic_compare_exchange_n(remote_word, &remote, remote | bit, true,
                                                   __ATOMIC_SEQ_CST, __ATOMIC_ACQUIRE)));
    if (UNLIKELY(!(atomic_load(&page->owner) & OWNER_PENDING)))
        return REMOTE_NOTICE_DUE;
    /* Whoever frees the last slot of a word looks whether that was the page's last. */
    return LIKELY((dead | bit) != all_slots) || page_state(page) == PAGE_CURRENT
               ? REMOTE_FREED
               : REMOTE_NOTICE_DUE;
}

/* Takes the owner's lock, and so must be called with none. */
void remote_send_notice(struct page *page);

#endif
