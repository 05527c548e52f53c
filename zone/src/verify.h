/* Checks the invariants that docs/design.md lists. */
#ifndef ZONE_VERIFY_H
#define ZONE_VERIFY_H

#include "zone.h"

/* Prints each broken one. Other threads may go on using the zone; what only they may read, their
 * cursors and countdowns, is left out. */
bool verify_zone(struct zone *zone);

#endif
