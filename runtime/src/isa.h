/* The isa word. A raw isa is a class's address; a nonpointer isa also holds the count and flags.
 *
 *   field               x86-64 (Apple's)   arm64
 *   nonpointer          0                  0
 *   has_assoc           1                  1
 *   has_cxx_dtor        2                  2
 *   shiftcls            3-46               3-47
 *   magic               47-52              48-53
 *   weakly_referenced   53                 54
 *   has_sidetable_rc    55                 55
 *   extra_rc            56-63              56-63
 *
 * extra_rc is the count itself. With it and has_sidetable_rc both 0, the object is deallocating. */
#ifndef ZONEOBJC_ISA_H
#define ZONEOBJC_ISA_H

#include "hints.h"
#include "layout.h"
#include "single_threaded.h"

#include <objc/objc.h>
#include <stdatomic.h>

#define ISA_BIT(position) ((uintptr_t)1 << (position))

#define ISA_NONPOINTER ISA_BIT(0)
#define ISA_HAS_ASSOC ISA_BIT(1)
#define ISA_HAS_CXX_DTOR ISA_BIT(2)
#define ISA_MAGIC_SHIFT (64 - __builtin_clzl(ISA_CLASS_MASK))
#define ISA_MAGIC_WIDTH 6
#define ISA_MAGIC ((uintptr_t)0x3b << ISA_MAGIC_SHIFT)
#define ISA_WEAKLY_REFERENCED ISA_BIT(ISA_MAGIC_SHIFT + ISA_MAGIC_WIDTH)
#define ISA_HAS_SIDETABLE_RC ISA_BIT(55)
#define ISA_RC_SHIFT 56
#define ISA_RC_ONE ISA_BIT(ISA_RC_SHIFT)
#define ISA_RC_MASK (~(ISA_RC_ONE - 1))
#define ISA_RC_MAX 255
#define ISA_RC_HALF 128

/* From the weak flag up, the isa of an object with a count of 1 and no weak reference. */
#define ISA_SOLE_OWNER_SHIFT (ISA_MAGIC_SHIFT + ISA_MAGIC_WIDTH)
#define ISA_SOLE_OWNER (ISA_RC_ONE >> ISA_SOLE_OWNER_SHIFT)

/* Without these, a nonpointer object can be freed as it is. */
#define ISA_NEEDS_DESTRUCTION                                                                      \
    (ISA_HAS_ASSOC | ISA_HAS_CXX_DTOR | ISA_WEAKLY_REFERENCED | ISA_HAS_SIDETABLE_RC)

static ALWAYS_INLINE _Atomic uintptr_t *isa_word(id object)
{
    return (_Atomic uintptr_t *)(void *)object;
}

/* Relaxed, for a caller that concludes nothing about other memory from the value. Whatever gave it
 * the object also ordered the object's creation before this. */
static ALWAYS_INLINE uintptr_t isa_load(id object)
{
    return atomic_load_explicit(isa_word(object), memory_order_relaxed);
}

/* Relaxed, for an object that no other thread can reach. */
static ALWAYS_INLINE void isa_store(id object, uintptr_t isa)
{
    atomic_store_explicit(isa_word(object), isa, memory_order_relaxed);
}

/* Acquire: pairs with the release of every other owner's decrement, so that the last owner sees
 * their writes to the object before it is destroyed, and with the release of a change of class. */
static ALWAYS_INLINE uintptr_t isa_load_acquire(id object)
{
    return atomic_load_explicit(isa_word(object), memory_order_acquire);
}

/* A compare-and-exchange. `*expected` was read with no message sent since. If it fails, the
 * new `*expected` is as from isa_load. */
static ALWAYS_INLINE bool isa_exchange(id object, uintptr_t *expected, uintptr_t desired,
                                       memory_order order)
{
    if (fastpath(process_is_single_threaded())) {
        isa_store(object, desired);
        return true;
    }
    return atomic_compare_exchange_strong_explicit(isa_word(object), expected, desired, order,
                                                   memory_order_relaxed);
}

/* Sets a flag in a nonpointer isa. Relaxed: the caller gives up its reference later, on this same
 * word and with release order, so the last owner sees the flag. */
static ALWAYS_INLINE void isa_set_flag(id object, uintptr_t flag)
{
    uintptr_t isa = isa_load(object);
    while ((isa & (ISA_NONPOINTER | flag)) == ISA_NONPOINTER &&
           !isa_exchange(object, &isa, isa | flag, memory_order_relaxed)) {
    }
}

static ALWAYS_INLINE Class isa_class(uintptr_t isa)
{
    return (Class)(isa & ISA_CLASS_MASK);
}

static ALWAYS_INLINE Class class_of(id object)
{
    return isa_class(isa_load(object));
}

static ALWAYS_INLINE uintptr_t isa_inline_count(uintptr_t isa)
{
    return isa >> ISA_RC_SHIFT;
}

static ALWAYS_INLINE bool isa_is_deallocating(uintptr_t isa)
{
    return (isa & (ISA_NONPOINTER | ISA_HAS_SIDETABLE_RC | ISA_RC_MASK)) == ISA_NONPOINTER;
}

/* A raw isa has no flags, so anything may be true of its object. */
static ALWAYS_INLINE bool isa_may_have(uintptr_t isa, uintptr_t flags)
{
    return (isa & (ISA_NONPOINTER | flags)) != ISA_NONPOINTER;
}

#endif
