/* An owner's shelf keeps the heap of its last emptied zone, with the pages that it was allocating
 * from, for its next zone. A short-lived zone then starts on batches that are already cleared.
 *
 * A shelved heap has no zone. Its pages are withdrawn, and all their slots are free. Callers hold
 * membership_lock and the owner's lock. */
#ifndef ZONE_SHELF_H
#define ZONE_SHELF_H

#include "heap.h"

/* Writer. Frees every block of a heap that is in no list. False, with nothing changed, if the shelf
 * has no use for it. */
bool shelf_put(struct heap *heap);

/* The shelved heap, now of this zone but in no list, or NULL. */
struct heap *shelf_take(struct owner *owner, struct zone *zone);

/* The shelved heap with no page left, or NULL. */
struct heap *shelf_clear(struct owner *owner);

#endif
