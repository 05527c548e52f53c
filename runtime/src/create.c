/* The creators that bypass +alloc. They send no message, and give nil when they fail. */
#include "instance.h"
#include "ivar.h"

#include <errno.h>
#include <objc/zoneobjc.h>
#include <string.h>

static ALWAYS_INLINE bool can_create(Class cls, size_t extra_bytes)
{
    if (slowpath(extra_bytes > MAXIMUM_EXTRA_BYTES)) {
        errno = ENOMEM;
        return false;
    }
    return fastpath(cls);
}

static ALWAYS_INLINE id create(Class cls, size_t extra_bytes, malloc_zone_t *zone, unsigned options)
{
    if (!can_create(cls, extra_bytes))
        return nil;
    return _class_createInstanceFromZone(cls, class_flags(cls), extra_bytes, zone, options);
}

id class_createInstance(Class cls, size_t extra_bytes)
{
    return create(cls, extra_bytes, NULL, CREATE_PLAIN);
}

id class_createInstanceFromZone(Class cls, size_t extra_bytes, void *zone)
{
    return create(cls, extra_bytes, zone, CREATE_PLAIN);
}

id zoneobjc_create_nonpointer_in_zone(Class cls, size_t extra_bytes, malloc_zone_t *zone)
{
    return create(cls, extra_bytes, zone, CREATE_NONPOINTER_IN_ZONE);
}

size_t zoneobjc_requested_size(Class cls, size_t extra_bytes)
{
    if (!cls)
        return 0;
    return extra_bytes > MAXIMUM_EXTRA_BYTES ? SIZE_MAX
                                             : instanceSize(cls, class_flags(cls), extra_bytes);
}

unsigned class_createInstances(Class cls, size_t extra_bytes, id *objects, unsigned count)
{
    if (!objects || !can_create(cls, extra_bytes))
        return 0;
    uint32_t flags = class_flags(cls);
    size_t size = instanceSize(cls, flags, extra_bytes);
    object_memory_note_zone(cls, flags);
    unsigned allocated =
        malloc_zone_batch_malloc(malloc_default_zone(), size, (void **)objects, count);

    unsigned created = 0;
    for (unsigned index = 0; index < allocated; index++) {
        id object = memset(objects[index], 0, size);
        objects[index] = nil;
        isa_store(object, (uintptr_t)cls);
        if (slowpath(flags & CLASS_HAS_CXX_CTOR))
            object = instance_construct_or_free(object, cls, CREATE_PLAIN);
        if (object)
            objects[created++] = object;
    }
    return created;
}

id objc_constructInstance(Class cls, void *zeroed_bytes)
{
    if (!cls || !zeroed_bytes)
        return nil;
    uint32_t flags = class_flags(cls);
    id object = zeroed_bytes;
    object_memory_note_foreign(cls, flags, CLASS_USES_CALLER_MEMORY);
    isa_store(object, class_fresh_isa(cls, flags));
    return instance_construct(object, cls) ? nil : object;
}

id object_copyFromZone(id object, size_t extra_bytes, void *zone)
{
    Class cls = object ? class_of(object) : Nil;
    if (!can_create(cls, extra_bytes))
        return nil;
    id copy = instance_allocate(cls, class_flags(cls), extra_bytes, zone, CREATE_PLAIN);
    if (!copy)
        return nil;
    /* The original may have fewer extra bytes than the copy. */
    size_t size = class_getInstanceSize(cls) + extra_bytes;
    size_t original_size = extra_bytes ? object_memory_size(object) : SIZE_MAX;
    if (original_size < size)
        size = original_size;
    if (size > sizeof(Class))
        memcpy(copy + 1, object + 1, size - sizeof(Class));
    ivars_fix_copy(copy, object);
    return copy;
}

id object_copy(id object, size_t extra_bytes)
{
    return object_copyFromZone(object, extra_bytes, malloc_default_zone());
}
