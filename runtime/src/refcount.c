/* Retain and release.
 *
 * Every decrement has release order, and whoever finds the count at 1 reads it with acquire order.
 * A count moves between the isa and the side table only under the side table's lock. */
#include "refcount.h"

#include "instance.h"
#include "side_table.h"
#include "spin.h"

enum { STEPS_AFTER_LOST_RACE = 32 };

static ALWAYS_INLINE bool retain_raw(struct stripe *stripe, id object)
{
    if (object_is_class(object))
        return true;
    struct side_entry *entry = side_find_or_insert(stripe, object);
    if (entry->count == SIDE_DEALLOCATING)
        return false;
    entry->count++;
    return true;
}

bool refcount_retain_locked(struct stripe *stripe, id object)
{
    uintptr_t isa = isa_load(object);
    if (!(isa & ISA_NONPOINTER))
        return retain_raw(stripe, object);
    bool overflows;
    uintptr_t retained;
    /* Relaxed: as in refcount_retain_inline. */
    do {
        if (isa_is_deallocating(isa))
            return false;
        overflows = isa_inline_count(isa) == ISA_RC_MAX;
        retained = isa + ISA_RC_ONE;
        if (overflows)
            retained |= ISA_RC_HALF * ISA_RC_ONE | ISA_HAS_SIDETABLE_RC;
    } while (!isa_exchange(object, &isa, retained, memory_order_relaxed));
    if (overflows)
        side_find_or_insert(stripe, object)->count += ISA_RC_HALF;
    return true;
}

/* After losing a race for the isa. Trying again at once would take the cache line from the winner,
 * and two threads would then pay for a transfer at nearly every step. */
static void stand_back(void)
{
    spin_for(STEPS_AFTER_LOST_RACE);
}

/* `isa` is what a first attempt saw. */
static NEVER_INLINE bool try_retain_slow(id object, uintptr_t isa)
{
    while (refcount_has_room(isa)) {
        stand_back();
        isa = isa_load(object);
        if (refcount_retain_inline(object, isa))
            return true;
    }
    if (isa_is_deallocating(isa))
        return false;
    struct stripe *stripe = stripe_lock_for(STRIPE_SIDE_TABLE, object);
    bool retained = refcount_retain_locked(stripe, object);
    stripe_unlock(stripe);
    return retained;
}

static NEVER_INLINE id retain_slow(id object, uintptr_t isa)
{
    try_retain_slow(object, isa);
    return object;
}

/* A raw isa stays raw, so there is no need to read it again under the lock. */
static NEVER_INLINE id retain_raw_locking(id object)
{
    struct stripe *stripe = stripe_lock_for(STRIPE_SIDE_TABLE, object);
    retain_raw(stripe, object);
    stripe_unlock(stripe);
    return object;
}

static ALWAYS_INLINE id retain(id object, uintptr_t isa)
{
    if (refcount_retain_inline(object, isa))
        return object;
    return isa & ISA_NONPOINTER ? retain_slow(object, isa) : retain_raw_locking(object);
}

static ALWAYS_INLINE void deallocate(id object, uintptr_t isa, uint32_t flags)
{
    if (flags & CLASS_DEFAULT_DEALLOC)
        instance_dispose(object, isa, flags);
    else
        send_for_nothing(object, SELECTOR(dealloc));
}

/* Whether a raw-isa object can be freed without anyone being able to see it deallocating. */
static ALWAYS_INLINE bool dies_unobserved(id object, uint32_t flags)
{
    return (flags & (CLASS_DEFAULT_DEALLOC | CLASS_HAS_CXX_DTOR)) == CLASS_DEFAULT_DEALLOC &&
           !stripe_is_populated(stripe_for(STRIPE_ASSOCIATION, object));
}

/* Unlocks the stripe. */
static NEVER_INLINE void release_raw_last(struct stripe *stripe, struct side_entry *entry,
                                          id object, uint32_t flags)
{
    if (dies_unobserved(object, flags)) {
        if (entry)
            side_remove(stripe, entry);
        stripe_unlock(stripe);
        object_memory_free(object, flags);
    } else {
        (entry ? entry : side_insert(stripe, object))->count = SIDE_DEALLOCATING;
        stripe_unlock(stripe);
        deallocate(object, isa_load(object), flags);
    }
}

static NEVER_INLINE void release_raw(id object, uint32_t flags)
{
    if (slowpath(flags & CLASS_META))
        return;
    struct stripe *stripe = side_stripe(object);
    if (!stripe_is_populated(stripe) && dies_unobserved(object, flags)) {
        object_memory_free(object, flags);
        return;
    }
    stripe_lock(stripe);
    struct side_entry *entry = side_find(stripe, object);
    if (slowpath(!entry || !entry->count)) {
        release_raw_last(stripe, entry, object, flags);
        return;
    }
    if (fastpath(entry->count != SIDE_DEALLOCATING))
        entry->count--;
    stripe_unlock(stripe);
}

/* Releases an object whose isa has run out by taking half an isa's worth back from the side table.
 * False if the isa has changed meanwhile. */
static NEVER_INLINE bool release_by_borrowing(id object, uintptr_t seen)
{
    struct stripe *stripe = stripe_lock_for(STRIPE_SIDE_TABLE, object);
    uintptr_t isa = isa_load(object);
    bool released = false;
    if (isa == seen) {
        struct side_entry *entry = side_find(stripe, object);
        uintptr_t borrowed = isa + (ISA_RC_HALF - 1) * ISA_RC_ONE;
        if (entry->count == ISA_RC_HALF)
            borrowed &= ~ISA_HAS_SIDETABLE_RC;
        /* Release: pairs with isa_load_acquire. */
        released = isa_exchange(object, &isa, borrowed, memory_order_release);
        if (released)
            entry->count -= ISA_RC_HALF;
        /* With neither flag in the isa, the object's destruction would not look for the entry. */
        if (!entry->count && !(isa & ISA_WEAKLY_REFERENCED))
            side_remove(stripe, entry);
    }
    stripe_unlock(stripe);
    return released;
}

/* Any release at all. */
static NEVER_INLINE void release_slow(id object)
{
    for (;;) {
        uintptr_t isa = isa_load_acquire(object);
        uint32_t flags = class_flags(isa_class(isa));
        if (!(isa & ISA_NONPOINTER)) {
            release_raw(object, flags);
            return;
        }
        if (!isa_inline_count(isa)) {
            if (isa_is_deallocating(isa) || release_by_borrowing(object, isa))
                return;
            continue;
        }
        /* Release: pairs with isa_load_acquire. Acquire: as that, for an owner that has come and
         * gone through a weak reference since the load. */
        uintptr_t released = isa - ISA_RC_ONE;
        if (isa_exchange(object, &isa, released, memory_order_acq_rel)) {
            if (isa_is_deallocating(released))
                deallocate(object, released, flags);
            return;
        }
        stand_back();
    }
}

static NEVER_INLINE void release_after_lost_race(id object)
{
    stand_back();
    release_slow(object);
}

/* With no other owner and no weak reference, no other thread can reach the object. If no code will
 * see it either, the count stays at 1, and one release too many is caught as a double free. */
static ALWAYS_INLINE void release_as_sole_owner(id object, uintptr_t isa, uint32_t flags)
{
    if (fastpath((flags & CLASS_DEFAULT_DEALLOC) && !(isa & (ISA_HAS_ASSOC | ISA_HAS_CXX_DTOR)))) {
        object_memory_free(object, flags);
    } else {
        isa_store(object, isa - ISA_RC_ONE);
        deallocate(object, isa, flags);
    }
}

/* `isa` is from isa_load_acquire, and `flags` are its class's. */
static ALWAYS_INLINE void release(id object, uintptr_t isa, uint32_t flags)
{
    if (isa >= 2 * ISA_RC_ONE) {
        /* Release: pairs with isa_load_acquire. */
        if (slowpath(!isa_exchange(object, &isa, isa - ISA_RC_ONE, memory_order_release)))
            release_after_lost_race(object);
    } else if (fastpath(isa >> ISA_SOLE_OWNER_SHIFT == ISA_SOLE_OWNER)) {
        release_as_sole_owner(object, isa, flags);
    } else if (!(isa & ISA_NONPOINTER)) {
        release_raw(object, flags);
    } else {
        release_slow(object);
    }
}

id objc_retain(id object)
{
    if (slowpath(!object))
        return nil;
    uintptr_t isa = isa_load(object);
    if (slowpath(!(class_flags(isa_class(isa)) & CLASS_DEFAULT_COUNTING)))
        return send_for_object(object, SELECTOR(retain));
    return retain(object, isa);
}

void objc_release(id object)
{
    if (slowpath(!object))
        return;
    uintptr_t isa = isa_load_acquire(object);
    uint32_t flags = class_flags(isa_class(isa));
    if (slowpath(!(flags & CLASS_DEFAULT_COUNTING)))
        send_for_nothing(object, SELECTOR(release));
    else
        release(object, isa, flags);
}

void objc_storeStrong(id *variable, id object)
{
    id old = *variable;
    if (old == object)
        return;
    *variable = objc_retain(object);
    objc_release(old);
}

id _objc_rootRetain(id object)
{
    return retain(object, isa_load(object));
}

void _objc_rootRelease(id object)
{
    uintptr_t isa = isa_load_acquire(object);
    release(object, isa, class_flags(isa_class(isa)));
}

bool _objc_rootTryRetain(id object)
{
    uintptr_t isa = isa_load(object);
    return refcount_retain_inline(object, isa) || try_retain_slow(object, isa);
}

uintptr_t _objc_rootRetainCount(id object)
{
    uintptr_t isa = isa_load(object);
    if (!isa_may_have(isa, ISA_HAS_SIDETABLE_RC))
        return isa_inline_count(isa);
    if (object_is_class(object))
        return UINTPTR_MAX;
    struct stripe *stripe = stripe_lock_for(STRIPE_SIDE_TABLE, object);
    struct side_entry *entry = side_find(stripe, object);
    size_t side_count = entry ? entry->count : 0;
    isa = isa_load(object);
    stripe_unlock(stripe);
    if (side_count == SIDE_DEALLOCATING)
        return 0;
    return side_count + (isa & ISA_NONPOINTER ? isa_inline_count(isa) : 1);
}

bool _objc_rootIsDeallocating(id object)
{
    return _objc_rootRetainCount(object) == 0;
}

Class refcount_make_raw(struct stripe *stripe, id object, Class cls)
{
    /* The entry comes first, for release_raw's look at the stripe without its lock. */
    struct side_entry *entry = side_find_or_insert(stripe, object);
    /* Release: pairs with isa_load_acquire. Acquire: pairs with the decrements so far, and the
     * lock passes their order on to the last owner. */
    uintptr_t isa =
        atomic_exchange_explicit(isa_word(object), (uintptr_t)cls, memory_order_acq_rel);
    if (isa_is_deallocating(isa))
        entry->count = SIDE_DEALLOCATING;
    else if (isa & ISA_NONPOINTER)
        entry->count += isa_inline_count(isa) - 1;
    return isa_class(isa);
}
