#include "refill.h"

#include "heap.h"

#include <string.h>

#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

enum {
    /* A word with so many free slots is worth going back for. */
    RICH_WORD_SLOTS = 32,
    /* The bytes in a batch double from the first size to the last. */
    FIRST_BATCH_SIZE = 1024,
    BATCH_DOUBLINGS = 4,
    RUN_STEP = 256
};

/* The lowest rich word keeps a busy class in few cache lines. When there is none, a sweep takes the
 * rest in turn. Returns the word count when the sweep is over. */
static ALWAYS_INLINE size_t choose_word(const struct page *page, struct lane_progress *progress)
{
    const uint64_t *bits = page_free_bits(page);
    size_t word_count = words_for_slots(page->slot_count);
    if (!progress->sweeping) {
        size_t rich = smaller(RICH_WORD_SLOTS, (page->slot_count + 1) / 2);
        for (size_t word = 0; word < word_count; word++)
            if (count_bits(peek_word(&bits[word])) >= rich)
                return word;
        progress->sweeping = true;
    }
    size_t word = progress->next_word;
    while (word < word_count && !peek_word(&bits[word]))
        word++;
    progress->next_word = (uint8_t)(word + 1);
    return word;
}

static ALWAYS_INLINE void clear_slots(char *base, uint64_t slots, size_t slot_size)
{
    typedef char block_t __attribute__((vector_size(32), aligned(QUANTUM), may_alias));
    typedef char half_t __attribute__((vector_size(QUANTUM), may_alias));
    do {
        char *slot = base + lowest_bit(slots) * slot_size;
        if (slot_size % sizeof(block_t))
            *(half_t *)(slot + slot_size - QUANTUM) = (half_t){0};
#pragma GCC unroll 8
        for (size_t offset = 0; offset + sizeof(block_t) <= slot_size; offset += sizeof(block_t))
            *(block_t *)(slot + offset) = (block_t){0};
        slots &= slots - 1;
    } while (slots);
}

/* One jump for the batch leads to stores of a known size, with no branch inside a slot. */
static ALWAYS_INLINE void clear_scattered(char *base, uint64_t slots, size_t slot_size)
{
#define CLEAR(quanta)                                                                              \
    case quanta:                                                                                   \
        clear_slots(base, slots, (size_t)(quanta)*QUANTUM);                                        \
        return;
#define CLEAR_FOUR(first) CLEAR(first) CLEAR((first) + 1) CLEAR((first) + 2) CLEAR((first) + 3)
    switch (slot_size / QUANTUM) {
        CLEAR_FOUR(1)
        CLEAR_FOUR(5)
        CLEAR_FOUR(9)
        CLEAR_FOUR(13)
    default:
        for (; slots; slots &= slots - 1)
            memset(base + lowest_bit(slots) * slot_size, 0, slot_size);
    }
}

/* On x86-64 memset would use `rep stosb`, which is slow to start. On arm64 it has `dc zva`. */
static ALWAYS_INLINE void clear_run(char *start, size_t size)
{
#ifdef __x86_64__
    if (size >= RUN_STEP) {
        for (size_t offset = 0; offset < size - RUN_STEP; offset += RUN_STEP)
            clear_slots(start + offset, 1, RUN_STEP);
        clear_slots(start + size - RUN_STEP, 1, RUN_STEP);
        return;
    }
#endif
    memset(start, 0, size);
}

static ALWAYS_INLINE void clear_batch(char *base, uint64_t slots, size_t slot_size)
{
    size_t first = lowest_bit(slots);
    uint64_t run = slots >> first;
    if (run & (run + 1))
        clear_scattered(base, slots, slot_size);
    else
        clear_run(base + first * slot_size, count_bits(run) * slot_size);
}

/* The lowest of `slots`, as many as one batch should hold. */
static ALWAYS_INLINE uint64_t limit_batch(uint64_t slots, size_t slot_size,
                                          struct lane_progress *progress)
{
    size_t batch_size = (size_t)FIRST_BATCH_SIZE << progress->batch_shift;
    progress->batch_shift += progress->batch_shift < BATCH_DOUBLINGS;
    if (count_bits(slots) * slot_size <= batch_size)
        return slots;
    return slots & low_bits(lowest_bit(slots) + (uint32_t)batch_size / (uint32_t)slot_size);
}

static ALWAYS_INLINE bool refill_anywhere(struct heap *heap, size_t lane)
{
    struct page *page = heap->current[lane];
    struct lane_progress *progress = &heap->progress[lane];
    size_t word;
    while ((word = choose_word(page, progress)) >= words_for_slots(page->slot_count)) {
        if (page_owner_word(page) & OWNER_PENDING ||
            page_free_count(page) < heap_reopen_count(heap, page))
            return false;
        progress->next_word = 0;
        progress->sweeping = false;
    }

    struct zonealloc_cursor *cursor = &heap->cursors[lane];
    size_t slot_size = page->slot_size;
    size_t first_slot = word * WORD_BITS;
    cursor->slot_size = (uint32_t)slot_size;
    cursor->word = &page_free_bits(page)[word];
    cursor->base = page_start(page) + first_slot * slot_size;
    uint64_t slots = peek_word(cursor->word);
    if (lane_is_batched(lane)) {
        uint64_t batch = limit_batch(slots, slot_size, progress);
        progress->next_word -= progress->sweeping && batch != slots;
        cursor->ready = slots = batch;
    }
    if (lane < FIRST_PLAIN_LANE && first_slot + lowest_bit(slots) < page->first_untouched)
        clear_batch(cursor->base, slots, slot_size);
    if (first_slot + highest_bit(slots) >= page->first_untouched)
        page->first_untouched = (uint32_t)first_slot + highest_bit(slots) + 1;
    return true;
}

#ifdef __x86_64__

__attribute__((target("avx2,bmi,bmi2,popcnt"))) static bool refill_avx2(struct heap *heap,
                                                                        size_t lane)
{
    return refill_anywhere(heap, lane);
}

static bool refill_baseline(struct heap *heap, size_t lane)
{
    return refill_anywhere(heap, lane);
}

/* Not an ifunc: the C library allocates before a preloaded library's could safely be resolved. */
typedef bool refill_t(struct heap *heap, size_t lane);
static refill_t refill_first_time;
static _Atomic(refill_t *) chosen_refill = refill_first_time;

static bool refill_first_time(struct heap *heap, size_t lane)
{
    bool wide = CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(BMI2) &&
                CPU_FEATURE_ACTIVE(POPCNT);
    atomic_store_explicit(&chosen_refill, wide ? refill_avx2 : refill_baseline,
                          memory_order_relaxed);
    return refill(heap, lane);
}

bool refill(struct heap *heap, size_t lane)
{
    return atomic_load_explicit(&chosen_refill, memory_order_relaxed)(heap, lane);
}

#else

bool refill(struct heap *heap, size_t lane)
{
    return refill_anywhere(heap, lane);
}

#endif
