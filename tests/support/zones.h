/* Short forms of the zone calls that most tests make. */
#ifndef TESTS_ZONES_H
#define TESTS_ZONES_H

#include "blocks.h"

#include <zonealloc.h>

malloc_zone_t *create_zone(void);
zonealloc_statistics_t statistics_of(malloc_zone_t *zone);

/* The block is live in the zone, aligned and at least this large. */
void expect_block(malloc_zone_t *zone, const void *block, size_t size);

/* The verifier passes and the zone has no live block. */
void expect_empty(malloc_zone_t *zone);

/* Blocks of one size, each filled with a byte of its own. The functions fit job_t. */
typedef struct {
    malloc_zone_t *zone;
    size_t size;
    size_t count;
    void *blocks[MOST_BLOCKS_TO_SPAN_PAGES];
} group_t;

/* A group that spans pages and is not yet allocated. It lies outside every heap. */
group_t *new_group(malloc_zone_t *zone, size_t size);
void allocate_group(void *group);
/* As allocate_group, through calloc, expecting zeroes. */
void allocate_zeroed_group(void *group);
/* Both pass over NULL entries. */
void verify_group(void *group);
void free_group(void *group);

/* Frees the blocks at odd places, and sets their entries to NULL. */
void thin_group(void *group);

#endif
