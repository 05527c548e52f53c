/* Size classes: steps of 16 bytes up to 256, then four to each doubling. */
#ifndef ZONE_SIZE_CLASS_H
#define ZONE_SIZE_CLASS_H

#include "arithmetic.h"

enum {
    QUANTUM = 16,
    LINEAR_SIZE_MAX = 256,
    LINEAR_CLASS_COUNT = LINEAR_SIZE_MAX / QUANTUM,
    /* Up to here slots are made ready in batches, and calloc's are cleared then. */
    BATCHED_SIZE_MAX = 1024,
    BATCHED_CLASS_COUNT = LINEAR_CLASS_COUNT + 2 * 4,
    /* Up to here a block is a slot in a page of its class. */
    SLOT_SIZE_MAX = 128 * 1024,
    SLOT_CLASS_COUNT = LINEAR_CLASS_COUNT + 9 * 4,
    /* Stands for every larger block in statistics. */
    LARGE_CLASS = SLOT_CLASS_COUNT,
    CLASS_COUNT
};

/* For 1 <= size <= SLOT_SIZE_MAX. */
static inline size_t size_class_of(size_t size)
{
    if (size <= LINEAR_SIZE_MAX)
        return (size - 1) / QUANTUM;
    /* The three leading bits of size - 1 are 4 to 7. */
    size_t doubling = highest_bit(size - 1);
    return LINEAR_CLASS_COUNT + (doubling - 8) * 4 + ((size - 1) >> (doubling - 2)) - 4;
}

static inline size_t size_of_class(size_t size_class)
{
    if (size_class < LINEAR_CLASS_COUNT)
        return (size_class + 1) * QUANTUM;
    size_t step = size_class - LINEAR_CLASS_COUNT;
    return (5 + step % 4) << (6 + step / 4);
}

#endif
