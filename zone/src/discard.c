#include "discard.h"

#include <stdatomic.h>
#include <zonealloc.h>

enum { OBSERVER_COUNT_MAX = 8 };

/* Filled from the start, with no gaps. */
static _Atomic(zonealloc_discard_observer_t *) observers[OBSERVER_COUNT_MAX];

bool zonealloc_observe_discards(zonealloc_discard_observer_t *observer)
{
    for (size_t index = 0; index < OBSERVER_COUNT_MAX; index++) {
        zonealloc_discard_observer_t *none = NULL;
        if (atomic_compare_exchange_strong(&observers[index], &none, observer))
            return true;
    }
    return false;
}

void discard_announce(malloc_zone_t *table)
{
    /* gcc's call through an atomic pointer would be a plain load. */
    for (size_t index = 0; index < OBSERVER_COUNT_MAX && observers[index]; index++)
        atomic_load (&observers[index])(table);
}
