/* For each zone that can be destroyed or reset, the addresses in it that the runtime's tables
 * mention. A discard therefore costs what the zone's own objects need, and no more. */
#ifndef ZONEOBJC_RESIDENT_H
#define ZONEOBJC_RESIDENT_H

#include "hints.h"
#include "list.h"
#include "stripe.h"

#include <objc/objc.h>
#include <zonealloc.h>

/* What is kept about a resident. It fits in the low bits of the address. */
enum resident_kind {
    RESIDENT_SIDE_ENTRY,
    RESIDENT_ASSOCIATIONS,
    RESIDENT_WEAK_VARIABLE,
    RESIDENT_KIND_MASK = 3,
};

static inline void *resident_record(const void *address, enum resident_kind kind)
{
    return (char *)address + kind;
}

static inline enum resident_kind resident_kind_of(const void *record)
{
    return (enum resident_kind)((uintptr_t)record & RESIDENT_KIND_MASK);
}

static inline void *resident_address_of(const void *record)
{
    return (char *)record - resident_kind_of(record);
}

extern __attribute__((visibility("hidden"))) malloc_zone_t *resident_default_zone;

/* The built-in zone around an address; NULL if there is none, or it is the default zone. */
static ALWAYS_INLINE malloc_zone_t *resident_zone_of(const void *address)
{
    malloc_zone_t *zone = zonealloc_zone_containing(address);
    return zone == resident_default_zone ? NULL : zone;
}

/* Zones lie side by side whichever thread made them, so neighbours must not share a stripe. */
static ALWAYS_INLINE struct stripe *resident_stripe(malloc_zone_t *zone)
{
    return stripe_for(STRIPE_RESIDENT, (void *)((uintptr_t)zone / 16 << STRIPE_SPAN_SHIFT));
}

void residents_start(void);
void resident_add(malloc_zone_t *zone, const void *record);
void resident_remove(malloc_zone_t *zone, const void *record);

/* Records the address if it is in such a zone, and returns that. */
static ALWAYS_INLINE malloc_zone_t *resident_note(const void *address, enum resident_kind kind)
{
    malloc_zone_t *zone = resident_zone_of(address);
    if (zone)
        resident_add(zone, resident_record(address, kind));
    return zone;
}

/* Appends the zone's records to the list. */
void residents_list(malloc_zone_t *zone, struct pointer_list *records);
void residents_drop(malloc_zone_t *zone);

#endif
