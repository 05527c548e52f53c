#include "density.h"

#include "kernel.h"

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

static bool was_written(char *sample)
{
    /* The program may have protected the page, or kept it from a forked child. The kernel then
     * refuses this, where a read would fault. */
    if (!kernel_advise(sample, SAMPLE_SIZE, MADV_POPULATE_READ))
        return false;
    /* Bytes that each equal the next are all the same. */
    return sample[0] != 0 || memcmp(sample, sample + 1, SAMPLE_SIZE - 1) != 0;
}

/* Not mincore: common seccomp filters kill a process that calls it. */
static bool is_filled(char *start, size_t size)
{
    size_t spacing = size / (SAMPLE_COUNT + 1) / UNIT_SIZE * UNIT_SIZE;
    for (size_t sample = 1; sample <= SAMPLE_COUNT; sample++)
        if (!was_written(start + sample * spacing))
            return false;
    return true;
}

bool density_learn(char *start, size_t size)
{
    if (CHECKERS || size < JUDGED_SIZE_MIN)
        return false;
    size_t units = atomic_load_explicit(&earned, memory_order_relaxed);
    units = is_filled(start, size) ? larger(units, TRUST_FACTOR * size / UNIT_SIZE) : 0;
    atomic_store_explicit(&earned, units, memory_order_relaxed);
    return true;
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
