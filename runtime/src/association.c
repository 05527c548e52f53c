#include "association.h"

#include "isa.h"
#include "resident.h"
#include "send.h"
#include "stripe.h"

#include <stdlib.h>

/* The parts of an objc_AssociationPolicy. */
enum { SETTER_RETAINS = 1, SETTER_COPIES = 2, GETTER_AUTORELEASES = 0x300 };

struct association {
    uintptr_t key;
    id value;
    objc_AssociationPolicy policy;
};

/* It stays, even when empty, until the object's associations are all taken. */
struct owner_entry {
    id object;
    struct table *associations;
    malloc_zone_t *zone; /* where it is recorded as a resident */
};

/* NULL is a valid key, and a table cannot hold 0. The key that this gives up is no address, small
 * number or negative number. */
static uintptr_t table_key(const void *key)
{
    return (uintptr_t)key ^ 0x9d3c5b7f1e6a8c47;
}

/* Each of these two returns what the key held before, or zeroes. */

static struct association put(struct stripe *stripe, id object, struct association association)
{
    struct owner_entry *owner = stripe_insert(stripe, sizeof *owner, object);
    if (!owner->associations) {
        isa_set_flag(object, ISA_HAS_ASSOC);
        owner->zone = resident_note(object, RESIDENT_ASSOCIATIONS);
    }
    struct association *slot = table_insert(&owner->associations, sizeof *slot, association.key);
    struct association old = *slot;
    *slot = association;
    return old;
}

static struct association erase(struct stripe *stripe, id object, uintptr_t key)
{
    struct owner_entry *owner = stripe_find(stripe, sizeof *owner, object);
    struct association *slot = owner ? table_find(owner->associations, sizeof *slot, key) : NULL;
    if (!slot)
        return (struct association){0};
    struct association old = *slot;
    table_remove(&owner->associations, sizeof *slot, slot);
    return old;
}

void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy)
{
    if (!object)
        return;
    if (policy & SETTER_COPIES)
        value = send_for_object(value, SELECTOR(copy));
    else if (policy & SETTER_RETAINS)
        value = objc_retain(value);

    struct stripe *stripe = stripe_lock_for(STRIPE_ASSOCIATION, object);
    struct association old =
        value ? put(stripe, object, (struct association){table_key(key), value, policy})
              : erase(stripe, object, table_key(key));
    stripe_unlock(stripe);

    if (old.policy & SETTER_RETAINS)
        objc_release(old.value);
}

id objc_getAssociatedObject(id object, const void *key)
{
    if (!object || !isa_may_have(isa_load(object), ISA_HAS_ASSOC))
        return nil;
    struct stripe *stripe = stripe_lock_for(STRIPE_ASSOCIATION, object);
    struct owner_entry *owner = stripe_find(stripe, sizeof *owner, object);
    struct association *slot =
        owner ? table_find(owner->associations, sizeof *slot, table_key(key)) : NULL;
    id value = slot ? slot->value : nil;
    bool autoreleases = slot && (slot->policy & GETTER_AUTORELEASES);
    if (autoreleases)
        objc_retain(value);
    stripe_unlock(stripe);
    return autoreleases ? objc_autoreleaseReturnValue(value) : value;
}

struct table *associations_take(id object)
{
    struct stripe *stripe = stripe_for(STRIPE_ASSOCIATION, object);
    if (!stripe_is_populated(stripe))
        return NULL;
    stripe_lock(stripe);
    struct owner_entry *owner = stripe_find(stripe, sizeof *owner, object);
    struct table *associations = owner ? owner->associations : NULL;
    if (owner) {
        if (owner->zone)
            resident_remove(owner->zone, resident_record(object, RESIDENT_ASSOCIATIONS));
        stripe_remove(stripe, sizeof *owner, owner);
    }
    stripe_unlock(stripe);
    return associations;
}

void associations_release(struct table *associations, bool (*is_spared)(id value, void *context),
                          void *context)
{
    TABLE_FOR_EACH(struct association, association, associations) {
        if ((association->policy & SETTER_RETAINS) &&
            !(is_spared && is_spared(association->value, context)))
            objc_release(association->value);
    }
    free(associations);
}

void objc_removeAssociatedObjects(id object)
{
    if (object)
        associations_release(associations_take(object), NULL, NULL);
}

static void list_owners(struct table *table, void *records)
{
    TABLE_FOR_EACH(struct owner_entry, owner, table)
        pointer_list_append(records, resident_record(owner->object, RESIDENT_ASSOCIATIONS));
}

void associations_list_all(struct pointer_list *records)
{
    stripes_visit_tables(STRIPE_ASSOCIATION, list_owners, records);
}
