#include "bitmap.h"

size_t bitmap_find(const uint64_t *bits, size_t first, size_t end, bool value)
{
    uint64_t inversion = value ? 0 : UINT64_MAX;
    uint64_t wanted = ~low_bits(first % WORD_BITS);
    for (size_t word = first / WORD_BITS; word * WORD_BITS < end; word++) {
        uint64_t matches = (bits[word] ^ inversion) & wanted;
        if (matches)
            return smaller(word * WORD_BITS + lowest_bit(matches), end);
        wanted = UINT64_MAX;
    }
    return end;
}

size_t bitmap_find_run(const uint64_t *bits, size_t end, size_t length, size_t alignment)
{
    size_t from = 0;
    for (;;) {
        size_t first = round_up(bitmap_find(bits, from, end, true), alignment);
        if (first + length > end)
            return end;
        size_t gap = bitmap_find(bits, first, first + length, false);
        if (gap == first + length)
            return first;
        from = gap;
    }
}

size_t bitmap_set_extent(const uint64_t *bits, size_t first, size_t end)
{
    for (size_t word = (end + WORD_BITS - 1) / WORD_BITS; word-- > first / WORD_BITS;) {
        uint64_t set = bits[word] & range_in_word(word, first, end);
        if (set)
            return word * WORD_BITS + highest_bit(set) + 1;
    }
    return first;
}
