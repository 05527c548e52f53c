/* Gets unused memory moving back to the kernel. There is no thread for it: slow paths do it in
 * passing. Callers hold no lock. */
#ifndef ZONE_UPKEEP_H
#define ZONE_UPKEEP_H

#include "zone.h"

/* Does whatever is due. It reads the clock, which may allocate, so it comes last in a call. */
void upkeep_poll(void);

/* For slow paths that can be frequent: reads the clock on one call in several. */
void upkeep_poll_now_and_then(void);

/* Releases the pages that hold nothing, of one zone or of all if NULL, to the arena. The current
 * pages of other threads are out of reach. */
void upkeep_release_unused(struct zone *zone);

/* Returns the bytes that went back to the kernel. */
size_t upkeep_trim(struct zone *zone, size_t goal);

#endif
