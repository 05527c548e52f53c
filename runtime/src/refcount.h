/* The count of an object whose class does not do its own counting. */
#ifndef ZONEOBJC_REFCOUNT_H
#define ZONEOBJC_REFCOUNT_H

#include "isa.h"
#include "stripe.h"

/* Whether the isa holds a count from 1 to 254. A raw isa and a deallocating object read as 0. */
static ALWAYS_INLINE bool refcount_has_room(uintptr_t isa)
{
    return isa + ISA_RC_ONE >= 2 * ISA_RC_ONE;
}

/* One attempt to add one to the count in `isa`, which is the object's. */
static ALWAYS_INLINE bool refcount_retain_inline(id object, uintptr_t isa)
{
    /* Relaxed: the caller has a reference or the side table's lock, and either orders it. */
    return fastpath(refcount_has_room(isa)) &&
           fastpath(isa_exchange(object, &isa, isa + ISA_RC_ONE, memory_order_relaxed));
}

/* These need the object's side-table stripe locked. */

/* Adds one to any count. False if the object is deallocating. */
bool refcount_retain_locked(struct stripe *stripe, id object);

/* Gives a nonpointer object the raw isa `cls`, moves its count to the side table, and returns the
 * class that it had. */
Class refcount_make_raw(struct stripe *stripe, id object, Class cls);

#endif
