/* Moves a lane's cursor to more free slots of its current page. Only the owner's thread calls it,
 * and needs no lock. */
#ifndef ZONE_REFILL_H
#define ZONE_REFILL_H

#include "owner.h"

/* False when the page has too few left, or has remote frees that should be merged first. On a
 * calloc lane the slots are cleared. */
bool refill(struct heap *heap, size_t lane);

#endif
