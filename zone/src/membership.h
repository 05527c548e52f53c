/* Which owners exist, and which heaps join them to zones. Callers hold no lock. */
#ifndef ZONE_MEMBERSHIP_H
#define ZONE_MEMBERSHIP_H

#include "heap.h"

/* An idle owner for the calling thread, or NULL when memory is out. */
struct owner *membership_hire_owner(void);

/* Leaves the owner's pages to the orphanage, and makes it idle. */
void membership_retire_owner(struct owner *owner);

/* Only for the owner's own thread. NULL if it has no heap in the zone. */
static inline struct heap *owner_heap_in(const struct owner *owner, const struct zone *zone)
{
    return zone->number < owner->heap_capacity ? owner->heaps[zone->number] : NULL;
}

/* NULL when memory is out. A frugal heap starts on slabs, and not on the shelf's pages. */
struct heap *membership_add_heap(struct owner *owner, struct zone *zone, bool frugal);

/* Only for the owner's own thread, and not its default heap. Leaves the pages to the orphanage. */
void membership_drop_heap(struct heap *heap);

/* Takes every heap from the zone, with its pages. No thread may be using the zone. */
void membership_empty_zone(struct zone *zone);

typedef void heap_visitor_t(struct heap *heap, void *context);

/* Visits the heaps of one zone, or of all if NULL, each under its owner's lock. */
void membership_visit_heaps(struct zone *zone, heap_visitor_t *visitor, void *context);

/* Visits every page of the zone, large ones too, under the lock that guards it. */
void membership_visit_pages(struct zone *zone, page_visitor_t *visitor, void *context);

/* Gives every owner's spare pages, or its shelved ones, back to the arena. */
void membership_release_spares(void);
void membership_clear_shelves(void);

/* In a forked child the recorded threads mean nothing, and could one day name others. */
void membership_forget_threads(void);

/* Freezes membership_lock and every lock after it in the order. */
void membership_freeze(void);
void membership_thaw(void);

#endif
