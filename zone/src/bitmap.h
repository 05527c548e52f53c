/* Ranges of bits in arrays of words. Every range is [first, end). */
#ifndef ZONE_BITMAP_H
#define ZONE_BITMAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns how many bits changed. */
size_t bitmap_fill(uint64_t *bits, size_t first, size_t end, bool value);

/* The first bit in the range that has `value`, or `end`. */
size_t bitmap_find(const uint64_t *bits, size_t first, size_t end, bool value);

/* The lowest multiple of `alignment` at which `length` bits in a row are set, or `end`. */
size_t bitmap_find_run(const uint64_t *bits, size_t end, size_t length, size_t alignment);

/* One past the last set bit in the range, or `first`. */
size_t bitmap_set_extent(const uint64_t *bits, size_t first, size_t end);

#endif
