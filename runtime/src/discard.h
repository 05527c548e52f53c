/* What the runtime does when a zone is destroyed or reset with objects still in it. */
#ifndef ZONEOBJC_DISCARD_H
#define ZONEOBJC_DISCARD_H

#include <malloc/malloc.h>

/* The zone's objects get no -dealloc. Their counts and associations go, weak references to them
 * become nil, and weak variables inside the zone are forgotten. */
void discard_objects_of(malloc_zone_t *zone);

#endif
