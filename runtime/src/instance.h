/* Creating and destroying an instance. */
#ifndef ZONEOBJC_INSTANCE_H
#define ZONEOBJC_INSTANCE_H

#include "instance_size.h"
#include "object_memory.h"
#include "send.h"
#include "trace.h"

/* Constants at each call, so that an option which is not used costs nothing. */
enum creation_options {
    CREATE_PLAIN = 0,
    CREATE_CALLING_BAD_ALLOC_HANDLER = 1 << 0,
    CREATE_AND_INIT = 1 << 1,
    CREATE_NONPOINTER_IN_ZONE = 1 << 2,
};

/* These two finish a creation: each returns what the creator should. */
id instance_creation_failed(Class cls, unsigned options);
id instance_construct_or_free(id object, Class cls, unsigned options);

/* Runs .cxx_construct, root class first. Returns Nil, or the class whose constructor failed after
 * undoing those that had succeeded. */
Class instance_construct(id object, Class cls);

static ALWAYS_INLINE id instance_init_if_asked(id object, unsigned options)
{
    if (!(options & CREATE_AND_INIT))
        return object;
    TRACE("message init");
    return send_for_object(object, SELECTOR(init));
}

/* Memory with an isa, or nil. `flags` is class_flags(cls). */
static ALWAYS_INLINE id instance_allocate(Class cls, uint32_t flags, size_t extra_bytes,
                                          malloc_zone_t *zone, unsigned options)
{
    size_t size = instanceSize(cls, flags, extra_bytes);
    bool may_be_nonpointer = !zone || (options & CREATE_NONPOINTER_IN_ZONE);
    id object;
    if (zone) {
        TRACE("malloc_zone_calloc");
        object_memory_note_zone(cls, flags);
        object = malloc_zone_calloc(zone, 1, size);
    } else {
        TRACE("calloc");
        object = object_calloc(size);
    }
    if (fastpath(object))
        isa_store(object, may_be_nonpointer ? class_fresh_isa(cls, flags) : (uintptr_t)cls);
    return object;
}

/* `extra_bytes` is at most MAXIMUM_EXTRA_BYTES. */
static ALWAYS_INLINE id _class_createInstanceFromZone(Class cls, uint32_t flags, size_t extra_bytes,
                                                      malloc_zone_t *zone, unsigned options)
{
    TRACE("_class_createInstanceFromZone");
    id object = instance_allocate(cls, flags, extra_bytes, zone, options);
    if (slowpath(!object))
        return instance_creation_failed(cls, options);
    if (slowpath(flags & CLASS_HAS_CXX_CTOR))
        return instance_construct_or_free(object, cls, options);
    /* NSObject's -init only returns its receiver. */
    return fastpath(flags & CLASS_DEFAULT_INIT) ? object : instance_init_if_asked(object, options);
}

void instance_destruct_and_free(id object);

/* `isa` is the object's, and `flags` are its class's. */
static ALWAYS_INLINE void instance_dispose(id object, uintptr_t isa, uint32_t flags)
{
    if (slowpath(isa_may_have(isa, ISA_NEEDS_DESTRUCTION)))
        instance_destruct_and_free(object);
    else
        object_memory_free(object, flags);
}

#endif
