/* Where the model's decisions come from: a seeded generator, or a fuzzer's bytes. */
#ifndef TESTS_CHOICES_H
#define TESTS_CHOICES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t seed;
    /* Used in place of the seed if set. Past their end every choice is 0. */
    const uint8_t *bytes;
    size_t bytes_left;
} choices_t;

/* A number below `bound`, which is at most 2^32. */
static inline size_t choose(choices_t *choices, size_t bound)
{
    if (!choices->bytes) {
        /* Knuth's MMIX generator, whose high half is good enough here. */
        choices->seed = choices->seed * 6364136223846793005U + 1442695040888963407U;
        return (choices->seed >> 32) * bound >> 32;
    }
    size_t number = 0;
    for (size_t range = 1; range < bound && choices->bytes_left > 0; range <<= 8) {
        number = number << 8 | *choices->bytes++;
        choices->bytes_left--;
    }
    return number % bound;
}

#endif
