/* Chooses the run of units for each page, among all regions. Callers hold supply_lock. */
#ifndef ZONE_ARENA_H
#define ZONE_ARENA_H

#include "region.h"

struct arena {
    struct link *regions; /* oldest first */
    size_t mapped_units;
    size_t used_units;
    struct run huge_reserve; /* the rest of the newest huge chunk: taken, but not yet used */
    /* Warm units past the allowance are purged at once. It grows by what was purged for that reason
     * and then needed again, so a program that cycles through a large heap keeps its memory. */
    atomic_size_t extra_allowance;
    size_t purged_as_excess;
};

extern struct arena arena;

/* A dense run will be written all over, so it may lie in a huge page. `alignment` is in units, and
 * at most a chunk. False when memory is out. */
bool arena_take(struct run *run, size_t length, size_t alignment, bool dense);

/* Takes exactly these units, if they are free. */
bool arena_take_at(struct run run);

void arena_give(struct run run);

void arena_drop_huge_reserve(void);

bool arena_verify(void);

#endif
