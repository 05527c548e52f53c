/* Zeroing weak references.
 *
 * A variable that holds an object is listed in that object's side entry, and changes only under
 * that entry's lock. While the lock is held, the object therefore cannot be freed. */
#include "fatal.h"
#include "initialize.h"
#include "refcount.h"
#include "send.h"
#include "side_table.h"

static ALWAYS_INLINE bool has_default_counting(uintptr_t isa)
{
    return class_flags(isa_class(isa)) & CLASS_DEFAULT_COUNTING;
}

static ALWAYS_INLINE bool accepts_weak_reference(struct stripe *stripe, id object)
{
    uintptr_t isa = isa_load(object);
    if (slowpath(!has_default_counting(isa)))
        return object_is_class(object) || send_for_bool(object, SELECTOR(allowsWeakReference));
    if (isa & ISA_NONPOINTER)
        return !isa_is_deallocating(isa);
    struct side_entry *entry = side_find(stripe, object);
    return !entry || entry->count != SIDE_DEALLOCATING;
}

static NEVER_INLINE _Noreturn void refuse(id object)
{
    runtime_fatal("cannot form a weak reference to instance %p of class %s: it is being "
                  "deallocated, or does not allow one",
                  (void *)object, object_getClassName(object));
}

enum on_refusal { REFUSAL_IS_FATAL, REFUSAL_STORES_NIL };

/* Lists the variable under the object, whose stripe is locked. Returns what it is to hold. */
static ALWAYS_INLINE id enlist(struct stripe *stripe, id *variable, id object,
                               enum on_refusal on_refusal)
{
    if (slowpath(!accepts_weak_reference(stripe, object))) {
        if (on_refusal == REFUSAL_IS_FATAL)
            refuse(object);
        return nil;
    }
    isa_set_flag(object, ISA_WEAKLY_REFERENCED);
    side_add_weak_variable(side_find_or_insert(stripe, object), variable);
    return object;
}

static ALWAYS_INLINE void delist(struct stripe *stripe, id *variable, id object)
{
    struct side_entry *entry = side_find(stripe, object);
    if (entry)
        side_remove_weak_variable(entry, variable);
}

/* Locks the stripe of the object that the variable holds, and returns that object. For nil it locks
 * nothing. */
static ALWAYS_INLINE id lock_target(id *variable, struct stripe **stripe)
{
    for (id object; (object = weak_variable_get(variable));) {
        *stripe = stripe_lock_for(STRIPE_SIDE_TABLE, object);
        if (fastpath(weak_variable_get(variable) == object))
            return object;
        stripe_unlock(*stripe);
    }
    return nil;
}

static ALWAYS_INLINE id init_weak(id *variable, id object, enum on_refusal on_refusal)
{
    if (!object) {
        weak_variable_set(variable, nil);
        return nil;
    }
    /* No thread may wait for +initialize with a stripe locked. */
    class_initialize(class_of(object));
    struct stripe *stripe = stripe_lock_for(STRIPE_SIDE_TABLE, object);
    object = enlist(stripe, variable, object, on_refusal);
    if (object)
        resident_note(variable, RESIDENT_WEAK_VARIABLE);
    weak_variable_set(variable, object);
    stripe_unlock(stripe);
    return object;
}

static id store_weak(id *variable, id object, enum on_refusal on_refusal)
{
    if (object)
        class_initialize(class_of(object));
    id old;
    struct stripe *old_stripe, *new_stripe;
    for (;;) {
        old = weak_variable_get(variable);
        /* Threads that store to a variable which holds nil meet at the variable's own stripe. */
        old_stripe = side_stripe(old ? (void *)old : variable);
        new_stripe = object ? side_stripe(object) : old_stripe;
        stripe_lock_both(old_stripe, new_stripe);
        if (fastpath(weak_variable_get(variable) == old))
            break;
        stripe_unlock_both(old_stripe, new_stripe);
    }

    if (old)
        delist(old_stripe, variable, old);
    if (object)
        object = enlist(new_stripe, variable, object, on_refusal);
    if (object && !old)
        resident_note(variable, RESIDENT_WEAK_VARIABLE);
    if (object)
        weak_variable_set(variable, object);
    else if (old)
        weak_variable_retire(variable, nil);
    stripe_unlock_both(old_stripe, new_stripe);
    return object;
}

id objc_initWeak(id *variable, id object)
{
    return init_weak(variable, object, REFUSAL_IS_FATAL);
}

id objc_initWeakOrNil(id *variable, id object)
{
    return init_weak(variable, object, REFUSAL_STORES_NIL);
}

id objc_storeWeak(id *variable, id object)
{
    return store_weak(variable, object, REFUSAL_IS_FATAL);
}

id objc_storeWeakOrNil(id *variable, id object)
{
    return store_weak(variable, object, REFUSAL_STORES_NIL);
}

void objc_destroyWeak(id *variable)
{
    struct stripe *stripe;
    id object = lock_target(variable, &stripe);
    if (object) {
        delist(stripe, variable, object);
        weak_variable_retire(variable, object);
        stripe_unlock(stripe);
    }
}

/* `prepared` is a class for which this thread has been through class_initialize. */
static NEVER_INLINE id load_retained_locking(id *variable, Class prepared)
{
    struct stripe *stripe;
    id object = lock_target(variable, &stripe);
    if (!object)
        return nil;
    uintptr_t isa = isa_load(object);
    Class cls = isa_class(isa);
    bool retained;
    if (fastpath(has_default_counting(isa))) {
        retained = refcount_retain_inline(object, isa) || refcount_retain_locked(stripe, object);
    } else if (cls == prepared || (class_flags(cls) & CLASS_INITIALIZED)) {
        retained = object_is_class(object) || send_for_bool(object, SELECTOR(retainWeakReference));
    } else {
        stripe_unlock(stripe);
        class_initialize(cls);
        return load_retained_locking(variable, cls);
    }
    stripe_unlock(stripe);
    return retained ? object : nil;
}

id objc_loadWeakRetained(id *variable)
{
    id object = weak_variable_get(variable);
    if (!object)
        return nil;
    if (process_is_single_threaded()) {
        uintptr_t isa = isa_load(object);
        if (fastpath(has_default_counting(isa) && refcount_retain_inline(object, isa)))
            return object;
    }
    return load_retained_locking(variable, Nil);
}

id objc_loadWeak(id *variable)
{
    return objc_autorelease(objc_loadWeakRetained(variable));
}

void objc_copyWeak(id *target, id *source)
{
    id object = objc_loadWeakRetained(source);
    objc_initWeak(target, object);
    objc_release(object);
}

void objc_moveWeak(id *target, id *source)
{
    objc_copyWeak(target, source);
    objc_storeWeak(source, nil);
}
