/* A region is one mapping, handed out in runs of 64 KiB units. Callers hold supply_lock.
 *
 *   idle <= warm <= free, as sets of units
 *   a unit that is not `written` reads as zeros */
#ifndef ZONE_REGION_H
#define ZONE_REGION_H

#include "arithmetic.h"
#include "checkers.h"
#include "list.h"
#include "page_map.h"

enum {
    REGION_UNITS_MAX = 4096,
    REGION_WORDS = REGION_UNITS_MAX / WORD_BITS,
    /* A chunk is 2 MiB, a huge page where the kernel's pages are 4 KiB. */
    CHUNK_UNITS = 32
};

struct unit_set {
    size_t longest_run; /* no run in the set is longer */
    uint64_t bits[REGION_WORDS];
};

struct region {
    struct link link;
    uintptr_t biased_start;
    size_t unit_count;
    size_t unmapped_count; /* units whose addresses went back to the kernel; never free again */
    struct unit_set warm;  /* free, and thought to be resident */
    struct unit_set free;
    uint64_t idle[REGION_WORDS]; /* warm since the last ageing */
    uint64_t written[REGION_WORDS];
    uint64_t huge_chunks[REGION_WORDS / CHUNK_UNITS];
};

struct run {
    struct region *region;
    size_t first;
    size_t length;
};

/* The warm units of all regions. Any thread may read it, for an estimate. */
extern atomic_size_t warm_unit_count;

static inline char *run_start(struct run run)
{
    return (char *)(run.region->biased_start + ADDRESS_BIAS + run.first * UNIT_SIZE);
}

static inline struct run run_at(struct region *region, const char *start, size_t size)
{
    return (struct run){region, ((uintptr_t)start - region->biased_start) / UNIT_SIZE,
                        size / UNIT_SIZE};
}

/* Aligned to a chunk, with huge pages off. NULL when memory is out. */
struct region *region_create(size_t unit_count);
void region_destroy(struct region *region);

/* Finds the lowest run in one of a region's sets; `run` comes with its region and length. */
bool region_find(struct run *run, struct unit_set *set, size_t alignment);

bool run_is_free(struct run run);
bool run_is_taken(struct run run);

/* Returns how many of the units were warm. */
size_t run_take(struct run run);

enum run_condition {
    RUN_USED,     /* resident, with any contents */
    RUN_PURGED,   /* zeros that take no memory */
    RUN_UNCHANGED /* contents as when it was taken; not worth purging */
};

void run_give(struct run run, enum run_condition condition);

/* From this offset on, the run reads as zeros. */
size_t run_dirty_size(struct run run);

/* Switches huge pages on or off for every chunk that the run touches. */
void run_set_huge(struct run run, bool huge);

bool region_verify(const struct region *region, size_t *warm_count);

#endif
