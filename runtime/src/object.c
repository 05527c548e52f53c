/* An object's class, and other questions about an object. */
#include "initialize.h"
#include "object_memory.h"
#include "refcount.h"

#include <objc/zoneobjc.h>

Class object_getClass(id object)
{
    return object ? class_of(object) : Nil;
}

static Class change_to_raw_class(id object, Class cls)
{
    struct stripe *stripe = stripe_lock_for(STRIPE_SIDE_TABLE, object);
    Class old = refcount_make_raw(stripe, object, cls);
    stripe_unlock(stripe);
    return old;
}

Class object_setClass(id object, Class cls)
{
    if (!object || !cls)
        return Nil;
    class_initialize(cls);
    uint32_t flags = class_flags(cls);
    uintptr_t isa = isa_load(object);
    uint32_t origins = isa ? class_flags(isa_class(isa)) : CLASS_USES_CALLER_MEMORY;
    object_memory_note_foreign(cls, flags, origins & CLASS_USES_FOREIGN_MEMORY);

    uintptr_t changed;
    /* Release: pairs with isa_load_acquire. Other readers reach the class through the address that
     * they load, which orders their reads of it. */
    do {
        if (!(isa & ISA_NONPOINTER))
            changed = isa ? (uintptr_t)cls : class_fresh_isa(cls, flags);
        else if (flags & CLASS_REQUIRES_RAW_ISA)
            return change_to_raw_class(object, cls);
        else
            changed = (isa & ~(ISA_CLASS_MASK | ISA_HAS_CXX_DTOR)) | (uintptr_t)cls |
                      (flags & CLASS_HAS_CXX_DTOR);
    } while (!isa_exchange(object, &isa, changed, memory_order_release));
    return isa_class(isa);
}

const char *object_getClassName(id object)
{
    return class_getName(object_getClass(object));
}

BOOL object_isClass(id object)
{
    return object && object_is_class(object);
}

void *object_getIndexedIvars(id object)
{
    return object ? (char *)object + class_getInstanceSize(class_of(object)) : NULL;
}

zoneobjc_isa_t zoneobjc_decode_isa(id object)
{
    uintptr_t isa = object ? isa_load(object) : 0;
    return (zoneobjc_isa_t){
        .bits = isa,
        .cls = isa_class(isa),
        .nonpointer = isa & ISA_NONPOINTER,
        .has_assoc = isa & ISA_HAS_ASSOC,
        .has_cxx_dtor = isa & ISA_HAS_CXX_DTOR,
        .weakly_referenced = isa & ISA_WEAKLY_REFERENCED,
        .has_sidetable_rc = isa & ISA_HAS_SIDETABLE_RC,
        .magic = (unsigned)(isa >> ISA_MAGIC_SHIFT) & ((1u << ISA_MAGIC_WIDTH) - 1),
        .extra_rc = (unsigned)isa_inline_count(isa),
    };
}
