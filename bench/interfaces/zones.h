/* malloc_zone_calloc on `zones` created zones in turn, and the drop-in's free, which finds each
 * block's zone. */
#include "harness.h"

#include <malloc/malloc.h>
#include <stdlib.h>

enum { ZONE_TURNS = 8 };

static malloc_zone_t *zone_of_turn[ZONE_TURNS];

static inline void create_zones(void)
{
    uint64_t zones = parameter("zones", 1);
    if (zones == 0 || ZONE_TURNS % zones != 0)
        fail(EXIT_CANNOT_RUN, "zones must be 1, 2, 4 or 8");
    for (unsigned turn = 0; turn < ZONE_TURNS; turn++)
        zone_of_turn[turn] = turn < zones ? malloc_create_zone(0, 0) : zone_of_turn[turn - zones];
}

#define BLOCKS_ARE_ZEROED true
#define BLOCKS_START() create_zones()
#define BLOCK_ALLOCATE(size, serial)                                                               \
    malloc_zone_calloc(zone_of_turn[(serial) % ZONE_TURNS], 1, size)
#define BLOCK_RELEASE(block, size) free(block)
