#include "discard.h"

#include "association.h"
#include "class.h"
#include "runtime_lock.h"
#include "side_table.h"

enum { BLOCK_ALIGNMENT = 16 };

struct discard {
    malloc_zone_t *zone;
    size_t largest_instance_size; /* 0 for a built-in zone */
};

/* A caller-made zone answers exactly only for the start of a block. For an ivar, that is at most
 * one instance's length below it. */
static bool caller_made_zone_holds(const struct discard *discard, void *address)
{
    malloc_zone_t *zone = discard->zone;
    if (!malloc_zone_claimed_address(zone, address))
        return false;
    for (size_t distance = (uintptr_t)address % BLOCK_ALIGNMENT;
         distance < discard->largest_instance_size; distance += BLOCK_ALIGNMENT) {
        size_t size = zone->size(zone, (char *)address - distance);
        if (size)
            return distance < size;
    }
    return false;
}

static bool is_in_zone(id object, void *context)
{
    const struct discard *discard = context;
    return discard->largest_instance_size ? caller_made_zone_holds(discard, object)
                                          : resident_zone_of(object) == discard->zone;
}

/* Only built-in zones have their residents on record. For another, every address that the runtime
 * knows is put to the zone, with no lock held. */
static struct pointer_list list_residents(const struct discard *discard)
{
    struct pointer_list records = {0};
    if (!discard->largest_instance_size) {
        residents_list(discard->zone, &records);
        return records;
    }
    side_list_all(&records);
    associations_list_all(&records);
    size_t kept = 0;
    for (size_t index = 0; index < records.count; index++) {
        if (caller_made_zone_holds(discard, resident_address_of(records.items[index])))
            records.items[kept++] = records.items[index];
    }
    records.count = kept;
    return records;
}

/* Releases the associated values that are outside the zone; false if there was no association. A
 * release can free objects of the zone, so every table is detached before the first. */
static bool drop_associations(struct discard *discard, const struct pointer_list *records)
{
    struct pointer_list tables = {0};
    for (size_t index = 0; index < records->count; index++) {
        if (resident_kind_of(records->items[index]) == RESIDENT_ASSOCIATIONS)
            pointer_list_append(&tables,
                                associations_take(resident_address_of(records->items[index])));
    }
    for (size_t index = 0; index < tables.count; index++)
        associations_release(tables.items[index], is_in_zone, discard);
    bool had_any = tables.count;
    pointer_list_clear(&tables);
    return had_any;
}

void discard_objects_of(malloc_zone_t *zone)
{
    struct discard discard = {zone, 0};
    if (!zone->reserved1) {
        runtime_lock();
        discard.largest_instance_size = class_largest_instance_size();
        runtime_unlock();
    }

    /* Associations go first, while the counts that their values' -dealloc may use are intact. */
    struct pointer_list records = list_residents(&discard);
    while (drop_associations(&discard, &records)) {
        pointer_list_clear(&records);
        records = list_residents(&discard);
    }

    residents_drop(zone);
    for (size_t index = 0; index < records.count; index++) {
        void *address = resident_address_of(records.items[index]);
        if (resident_kind_of(records.items[index]) == RESIDENT_WEAK_VARIABLE)
            objc_destroyWeak(address);
        else
            side_forget(address);
    }
    pointer_list_clear(&records);
}
