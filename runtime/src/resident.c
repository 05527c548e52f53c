#include "resident.h"

#include <stdlib.h>

malloc_zone_t *resident_default_zone;

/* It stays, even when empty, until its zone is discarded. */
struct zone_entry {
    uintptr_t zone;
    struct table *records;
};

void residents_start(void)
{
    resident_default_zone = malloc_default_zone();
}

void resident_add(malloc_zone_t *zone, const void *record)
{
    struct stripe *stripe = resident_stripe(zone);
    stripe_lock(stripe);
    struct zone_entry *entry = stripe_insert(stripe, sizeof *entry, zone);
    table_add_key(&entry->records, (uintptr_t)record);
    stripe_unlock(stripe);
}

void resident_remove(malloc_zone_t *zone, const void *record)
{
    struct stripe *stripe = resident_stripe(zone);
    stripe_lock(stripe);
    struct zone_entry *entry = stripe_find(stripe, sizeof *entry, zone);
    if (entry)
        table_remove_key(&entry->records, (uintptr_t)record);
    stripe_unlock(stripe);
}

void residents_list(malloc_zone_t *zone, struct pointer_list *records)
{
    struct stripe *stripe = resident_stripe(zone);
    if (!stripe_is_populated(stripe))
        return;
    stripe_lock(stripe);
    struct zone_entry *entry = stripe_find(stripe, sizeof *entry, zone);
    TABLE_FOR_EACH(uintptr_t, record, entry ? entry->records : NULL)
        pointer_list_append(records, (void *)*record);
    stripe_unlock(stripe);
}

void residents_drop(malloc_zone_t *zone)
{
    struct stripe *stripe = resident_stripe(zone);
    if (!stripe_is_populated(stripe))
        return;
    stripe_lock(stripe);
    struct zone_entry *entry = stripe_find(stripe, sizeof *entry, zone);
    if (entry) {
        free(entry->records);
        stripe_remove(stripe, sizeof *entry, entry);
    }
    stripe_unlock(stripe);
}
