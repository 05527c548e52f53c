/* A caller-made zone: a bump allocator that counts the calls it gets. Its tables end where their
 * version does, against an inaccessible page, so that reading a later slot faults. */
#ifndef TESTS_ARENA_ZONE_H
#define TESTS_ARENA_ZONE_H

#include <malloc/malloc.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    atomic_int malloc, calloc, valloc, free, realloc, destroy;
    atomic_int batch_malloc, batch_free, memalign, free_definite_size, pressure_relief;
    atomic_int claimed_address, malloc_with_options;
    atomic_int check, print, log, force_lock, force_unlock, reinit_lock;
} arena_calls_t;

/* What the arena says when asked for its statistics or to give memory back. */
enum { ARENA_BLOCKS_IN_USE = 7, ARENA_BYTES_RELIEVED = 12345 };

/* Not yet registered. Without `optional_slots`, every slot that may be NULL is. */
malloc_zone_t *arena_create(unsigned version, bool optional_slots);

arena_calls_t *arena_calls(malloc_zone_t *zone);
void arena_fail_checks(malloc_zone_t *zone);

/* Any later use of the zone or its blocks faults. */
void arena_make_inaccessible(malloc_zone_t *zone);

#endif
