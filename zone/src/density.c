#include "density.h"

#include <string.h>

enum {
    /* A smaller block cannot earn a whole chunk. */
    JUDGED_SIZE_MIN = 512 * KIB,
    /* Enough for a vector that doubles, and frees each buffer only after filling the next. */
    TRUST_FACTOR = 4,
    SAMPLE_COUNT = 4,
    SAMPLE_SIZE = 4 * KIB
};

/* In units. Only an estimate, so updates that race may be lost. */
static atomic_size_t earned;

static bool was_written(const char *sample)
{
    /* Bytes that each equal the next are all the same. */
    return sample[0] != 0 || memcmp(sample, sample + 1, SAMPLE_SIZE - 1) != 0;
}

/* Not mincore: common seccomp filters kill a process that calls it. */
static bool is_filled(const char *block, size_t size)
{
    size_t spacing = size / (SAMPLE_COUNT + 1) / SAMPLE_SIZE * SAMPLE_SIZE;
    for (size_t sample = 1; sample <= SAMPLE_COUNT; sample++)
        if (!was_written(block + sample * spacing))
            return false;
    return true;
}

void density_learn(const char *block, size_t size)
{
    if (CHECKERS || size < JUDGED_SIZE_MIN)
        return;
    size_t units = atomic_load_explicit(&earned, memory_order_relaxed);
    units = is_filled(block, size) ? larger(units, TRUST_FACTOR * size / UNIT_SIZE) : 0;
    atomic_store_explicit(&earned, units, memory_order_relaxed);
}

/* The chunks at both ends are left out: headers and stacks touch those in a sparse block too. */
void density_apply(struct run run)
{
    size_t units = atomic_load_explicit(&earned, memory_order_relaxed);
    size_t first = round_up(run.first + 1, CHUNK_UNITS);
    size_t end = smaller(run.first + run.length - 1, first + units) / CHUNK_UNITS * CHUNK_UNITS;
    if (end <= first)
        return;
    run_set_huge((struct run){run.region, first, end - first}, true);
    atomic_store_explicit(&earned, units - (end - first), memory_order_relaxed);
}
