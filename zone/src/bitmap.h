/* Ranges of bits in arrays of words. Every range is [first, end). */
#ifndef ZONE_BITMAP_H
#define ZONE_BITMAP_H

#include "arithmetic.h"

/* The part of the range that falls in one word. */
static inline uint64_t range_in_word(size_t word, size_t first, size_t end)
{
    size_t base = word * WORD_BITS;
    return low_bits(end - base) & ~low_bits(first > base ? first - base : 0);
}

/* Returns how many bits changed. Inline, so that a caller that ignores this does not pay for it. */
static inline size_t bitmap_fill(uint64_t *bits, size_t first, size_t end, bool value)
{
    size_t changed = 0;
    for (size_t word = first / WORD_BITS; word * WORD_BITS < end; word++) {
        uint64_t flips = (value ? ~bits[word] : bits[word]) & range_in_word(word, first, end);
        bits[word] ^= flips;
        changed += count_bits(flips);
    }
    return changed;
}

/* The first bit in the range that has `value`, or `end`. */
size_t bitmap_find(const uint64_t *bits, size_t first, size_t end, bool value);

/* The lowest multiple of `alignment` at which `length` bits in a row are set, or `end`. */
size_t bitmap_find_run(const uint64_t *bits, size_t end, size_t length, size_t alignment);

/* One past the last set bit in the range, or `first`. */
size_t bitmap_set_extent(const uint64_t *bits, size_t first, size_t end);

#endif
