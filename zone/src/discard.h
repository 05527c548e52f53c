/* The observers of zones that are about to lose all their blocks. */
#ifndef ZONE_DISCARD_H
#define ZONE_DISCARD_H

#include <malloc/malloc.h>

void discard_announce(malloc_zone_t *table);

#endif
