/* What synthesized property accessors call. An atomic one locks the stripe of the ivar's address.
 */
#include "send.h"
#include "stripe.h"

enum { SETTER_RETAINS, SETTER_COPIES, SETTER_COPIES_MUTABLY };

static ALWAYS_INLINE id *ivar_at(id object, ptrdiff_t offset)
{
    return (id *)((char *)object + offset);
}

id objc_getProperty(id object, SEL selector, ptrdiff_t offset, BOOL atomic)
{
    (void)selector;
    id *ivar = ivar_at(object, offset);
    if (!atomic)
        return *ivar;
    struct stripe *stripe = stripe_lock_for(STRIPE_PROPERTY, ivar);
    id value = objc_retain(*ivar);
    stripe_unlock(stripe);
    return objc_autoreleaseReturnValue(value);
}

static ALWAYS_INLINE void set_property(id *ivar, id value, bool atomic, int setter)
{
    if (setter == SETTER_RETAINS)
        value = objc_retain(value);
    else
        value =
            send_with_zone(value, setter == SETTER_COPIES_MUTABLY ? SELECTOR(mutableCopyWithZone)
                                                                  : SELECTOR(copyWithZone));
    struct stripe *stripe = atomic ? stripe_lock_for(STRIPE_PROPERTY, ivar) : NULL;
    id old = *ivar;
    *ivar = value;
    if (atomic)
        stripe_unlock(stripe);
    objc_release(old);
}

void objc_setProperty(id object, SEL selector, ptrdiff_t offset, id value, BOOL atomic,
                      signed char copy)
{
    (void)selector;
    set_property(ivar_at(object, offset), value, atomic, copy);
}

#define DEFINE_SETTER(name, atomic, setter)                                                        \
    void name(id object, SEL selector, id value, ptrdiff_t offset)                                 \
    {                                                                                              \
        (void)selector;                                                                            \
        set_property(ivar_at(object, offset), value, atomic, setter);                              \
    }

DEFINE_SETTER(objc_setProperty_atomic, true, SETTER_RETAINS)
DEFINE_SETTER(objc_setProperty_nonatomic, false, SETTER_RETAINS)
DEFINE_SETTER(objc_setProperty_atomic_copy, true, SETTER_COPIES)
DEFINE_SETTER(objc_setProperty_nonatomic_copy, false, SETTER_COPIES)

/* Either address may be the ivar, so these two lock both. */

void objc_copyStruct(void *target, const void *source, ptrdiff_t size, BOOL atomic, BOOL unused)
{
    (void)unused;
    struct stripe *target_stripe = stripe_for(STRIPE_PROPERTY, target);
    struct stripe *source_stripe = stripe_for(STRIPE_PROPERTY, source);
    if (atomic)
        stripe_lock_both(target_stripe, source_stripe);
    memmove(target, source, (size_t)size);
    if (atomic)
        stripe_unlock_both(target_stripe, source_stripe);
}

void objc_copyCppObjectAtomic(void *target, const void *source,
                              void (*copy)(void *target, const void *source))
{
    struct stripe *target_stripe = stripe_for(STRIPE_PROPERTY, target);
    struct stripe *source_stripe = stripe_for(STRIPE_PROPERTY, source);
    stripe_lock_both(target_stripe, source_stripe);
    copy(target, source);
    stripe_unlock_both(target_stripe, source_stripe);
}
