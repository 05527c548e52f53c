/* What zonealloc adds to Apple's zone interface. docs/zones.md is the manual. */
#ifndef ZONEALLOC_H
#define ZONEALLOC_H

#include <malloc/malloc.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    size_t live_blocks;
    size_t live_bytes;      /* the sum of malloc_size over the live blocks */
    size_t committed_bytes; /* the pages held, free slots included */
    size_t peak_bytes;      /* the highest that committed_bytes has been */
} zonealloc_statistics_t;

/* Returns false to end the walk. */
typedef bool zonealloc_visitor_t(void *block, size_t size, void *context);

/* Told of a zone whose blocks are all about to go; they are still live during the call. */
typedef void zonealloc_discard_observer_t(malloc_zone_t *zone);

#pragma GCC visibility push(default)

const char *zonealloc_version(void);

/* The C library's calls, served by the default zone whether or not the drop-in is loaded.
 * zonealloc_realloc and zonealloc_free take a block of any registered zone. */
void *zonealloc_malloc(size_t size);
void *zonealloc_calloc(size_t count, size_t size);
void *zonealloc_realloc(void *block, size_t size);
void zonealloc_free(void *block);

/* The built-in zone whose pages hold `address`, live or not, anywhere in a block; else NULL. */
malloc_zone_t *zonealloc_zone_containing(const void *address);

/* The calls below need a zone that this library made. For a caller-made zone they do nothing and
 * return false. */

/* Frees every block, and keeps the zone with its name and limit. No other thread may use the zone
 * during the call. The default zone is refused. */
bool zonealloc_reset(malloc_zone_t *zone);

/* Allocation that would take committed_bytes past `bytes` gives NULL and ENOMEM. SIZE_MAX, the
 * default, is no limit. */
bool zonealloc_set_limit(malloc_zone_t *zone, size_t bytes);

bool zonealloc_statistics(malloc_zone_t *zone, zonealloc_statistics_t *statistics);

/* Classes are numbered from 0 in order of size. The last holds every block that is too large for
 * the others, and its size is given as SIZE_MAX. */
unsigned zonealloc_class_count(void);
size_t zonealloc_class_size(unsigned size_class);
bool zonealloc_class_statistics(malloc_zone_t *zone, unsigned size_class,
                                zonealloc_statistics_t *statistics);

/* Visits each live block once. The visitor may allocate and free, in this zone too; a block that
 * is allocated or freed during the walk may or may not be visited. */
bool zonealloc_walk(malloc_zone_t *zone, zonealloc_visitor_t *visitor, void *context);

/* Has `observer` called before any zone is destroyed or reset, caller-made zones included, with no
 * allocator lock held. Observers cannot be removed; false when the limit of 8 is reached. */
bool zonealloc_observe_discards(zonealloc_discard_observer_t *observer);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
