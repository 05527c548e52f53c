#include "page.h"

#define DESCRIPTOR_LINES(words)                                                                    \
    ((offsetof(struct page, first_word) + (words) * sizeof(uint64_t) + CACHE_LINE - 1) / CACHE_LINE)

static struct pool pools[DESCRIPTOR_LINES(PAGE_SLOTS_MAX / WORD_BITS) + 1];

/* Newton's iteration: an odd number is its own inverse to 3 bits, and each step doubles them. */
static uint64_t inverse_of_odd(uint64_t odd)
{
    uint64_t inverse = odd;
    for (int bits = 3; bits < WORD_BITS; bits *= 2)
        inverse *= 2 - odd * inverse;
    return inverse;
}

struct page *page_descriptor_create(size_t slot_size, size_t slot_count)
{
    size_t lines = DESCRIPTOR_LINES(words_for_slots(slot_count));
    struct page *page = pool_take(&pools[lines], lines * CACHE_LINE);
    if (!page)
        return NULL;
    page->slot_size = slot_size;
    page->slot_count = slot_count;
    page->rotation = (uint8_t)lowest_bit(slot_size);
    page->inverse = inverse_of_odd(slot_size >> page->rotation);
    return page;
}

void page_descriptor_destroy(struct page *page)
{
    pool_give(&pools[DESCRIPTOR_LINES(words_for_slots(page->slot_count))], page);
}

/* A late remote free may still read these words, hence the atomic stores. */
void page_free_all(struct page *page)
{
    uint64_t *bits = page_free_bits(page);
    size_t last = words_for_slots(page->slot_count) - 1;
    for (size_t word = 0; word < last; word++)
        __atomic_store_n(&bits[word], UINT64_MAX, __ATOMIC_RELAXED);
    __atomic_store_n(&bits[last], page_word_mask(page, last), __ATOMIC_RELAXED);
}

static void forget_word(struct page *page, size_t word, uint64_t all_slots)
{
    /* A remote bit implies a clear free bit. OWNER_PENDING is no guide: a fork can cut a remote
     * free off between its bit and its notice. */
    if (LIKELY(peek_word(&page_free_bits(page)[word]) == all_slots))
        return;
    if (peek_word(&page_remote_bits(page)[word]))
        __atomic_store_n(&page_remote_bits(page)[word], 0, __ATOMIC_RELAXED);
    __atomic_store_n(&page_free_bits(page)[word], all_slots, __ATOMIC_RELAXED);
}

void page_forget_blocks(struct page *page)
{
    size_t last = words_for_slots(page->slot_count) - 1;
#pragma GCC unroll 4
    for (size_t word = 0; word < last; word++)
        forget_word(page, word, UINT64_MAX);
    forget_word(page, last, page_word_mask(page, last));
}

static size_t count_bitmap(const struct page *page, const uint64_t *bits)
{
    size_t count = 0;
    for (size_t word = 0; word < words_for_slots(page->slot_count); word++)
        count += count_bits(peek_word(&bits[word]));
    return count;
}

size_t page_free_count(const struct page *page)
{
    return count_bitmap(page, page_free_bits(page));
}

size_t page_live_count(const struct page *page)
{
    size_t dead = page_free_count(page);
    if (page_owner_word(page) & OWNER_PENDING)
        dead += count_bitmap(page, page_remote_bits(page));
    return page->slot_count - smaller(dead, page->slot_count);
}

bool page_has_no_live_slot(const struct page *page)
{
    bool pending = page_owner_word(page) & OWNER_PENDING;
    for (size_t word = 0; word < words_for_slots(page->slot_count); word++) {
        /* Acquire: pairs with the last store of free_owned_slot. */
        uint64_t dead = __atomic_load_n(&page_free_bits(page)[word], __ATOMIC_ACQUIRE);
        if (pending)
            dead |= peek_word(&page_remote_bits(page)[word]);
        if (dead != page_word_mask(page, word))
            return false;
    }
    return true;
}
