/* The path from +alloc and +new to _class_createInstanceFromZone, with objc4's names. */
#include "alloc.h"

#include "instance.h"

/* `flags` is class_flags(cls). */
static ALWAYS_INLINE id rootAllocWithZone(Class cls, uint32_t flags, unsigned options)
{
    TRACE("_objc_rootAllocWithZone");
    return _class_createInstanceFromZone(cls, flags, 0, NULL,
                                         options | CREATE_CALLING_BAD_ALLOC_HANDLER);
}

/* Also true until +initialize has finished, so that a class's first allocation is a message. */
static ALWAYS_INLINE bool hasCustomAWZ(uint32_t flags)
{
    return !(flags & CLASS_DEFAULT_ALLOC);
}

static NEVER_INLINE id allocate_by_message(Class cls, bool allocWithZone, unsigned options)
{
    TRACE(allocWithZone ? "message allocWithZone:" : "message alloc");
    id object = allocWithZone ? send_with_zone((id)cls, SELECTOR(allocWithZone))
                              : send_for_object((id)cls, SELECTOR(alloc));
    return instance_init_if_asked(object, options);
}

static ALWAYS_INLINE id callAlloc(Class cls, bool checkNil, bool allocWithZone, unsigned options)
{
    TRACE("callAlloc");
    if (slowpath(checkNil && !cls))
        return nil;
    uint32_t flags = class_flags(cls);
    if (fastpath(!hasCustomAWZ(flags)))
        return rootAllocWithZone(cls, flags, options);
    return allocate_by_message(cls, allocWithZone, options);
}

id objc_alloc(Class cls)
{
    TRACE("objc_alloc");
    return callAlloc(cls, true, false, CREATE_PLAIN);
}

id objc_allocWithZone(Class cls)
{
    TRACE("objc_allocWithZone");
    return callAlloc(cls, true, true, CREATE_PLAIN);
}

id objc_alloc_init(Class cls)
{
    TRACE("objc_alloc_init");
    return callAlloc(cls, true, false, CREATE_AND_INIT);
}

id root_new(Class cls)
{
    return callAlloc(cls, false, false, CREATE_AND_INIT);
}

id objc_opt_new(Class cls)
{
    TRACE("objc_opt_new");
    if (fastpath(cls && (class_flags(cls) & CLASS_DEFAULT_NEW)))
        return root_new(cls);
    TRACE("message new");
    return send_for_object((id)cls, SELECTOR(new));
}

id _objc_rootAlloc(Class cls)
{
    TRACE("_objc_rootAlloc");
    return callAlloc(cls, false, true, CREATE_PLAIN);
}

id _objc_rootAllocWithZone(Class cls, malloc_zone_t *ignored)
{
    (void)ignored;
    return rootAllocWithZone(cls, class_flags(cls), CREATE_PLAIN);
}

id _objc_rootInit(id object)
{
    TRACE("_objc_rootInit");
    return object;
}
