/* Sizes and bits. */
#ifndef ZONE_ARITHMETIC_H
#define ZONE_ARITHMETIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

enum { WORD_BITS = 64 };

static inline size_t smaller(size_t first, size_t second)
{
    return first < second ? first : second;
}

static inline size_t larger(size_t first, size_t second)
{
    return first > second ? first : second;
}

static inline bool is_power_of_two(size_t value)
{
    return value != 0 && (value & (value - 1)) == 0;
}

static inline size_t round_up(size_t value, size_t power_of_two)
{
    return (value + power_of_two - 1) & ~(power_of_two - 1);
}

static inline size_t saturated_product(size_t first, size_t second)
{
    size_t product;
    return __builtin_expect(__builtin_mul_overflow(first, second, &product), 0) ? SIZE_MAX
                                                                                : product;
}

/* Neither is defined for 0. */
static inline unsigned lowest_bit(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

static inline unsigned highest_bit(uint64_t word)
{
    return WORD_BITS - 1 - (unsigned)__builtin_clzll(word);
}

static inline unsigned count_bits(uint64_t word)
{
    return (unsigned)__builtin_popcountll(word);
}

/* A word with its `count` lowest bits set; all of them from 64 up. */
static inline uint64_t low_bits(size_t count)
{
    return count >= WORD_BITS ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

#endif
