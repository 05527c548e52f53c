/* Counts and lists a zone's live blocks. Exact while no other thread is using the zone. */
#ifndef ZONE_CENSUS_H
#define ZONE_CENSUS_H

#include "zone.h"

#include <zonealloc.h>

struct census {
    zonealloc_statistics_t total;
    zonealloc_statistics_t classes[CLASS_COUNT];
};

/* Reads each page's bitmap and no block. */
void census_take(struct zone *zone, struct census *census);

/* The walks hold no lock while the visitor runs. False when there is no memory to list the pages.
 */
bool census_walk_blocks(struct zone *zone, zonealloc_visitor_t *visitor, void *context);
bool census_walk_pages(struct zone *zone, zonealloc_visitor_t *visitor, void *context);

/* Prints a line for the zone, and one for each class in use, then up to `listed` live blocks. */
void census_print(struct zone *zone, int file, size_t listed);

#endif
