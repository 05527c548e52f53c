/* The rare steps of an instance's creation, and its destruction. */
#include "instance.h"

#include "association.h"
#include "fatal.h"
#include "method.h"
#include "side_table.h"

typedef id bad_alloc_handler_t(Class cls);

static id default_bad_alloc_handler(Class cls)
{
    runtime_fatal("attempt to allocate an object of class '%s' failed", class_getName(cls));
}

static _Atomic(bad_alloc_handler_t *) bad_alloc_handler = default_bad_alloc_handler;

void _objc_setBadAllocHandler(bad_alloc_handler_t *handler)
{
    /* Release: pairs with the acquire below, so that a handler sees what was set up for it. */
    atomic_store_explicit(&bad_alloc_handler, handler ? handler : default_bad_alloc_handler,
                          memory_order_release);
}

id instance_creation_failed(Class cls, unsigned options)
{
    if (!(options & CREATE_CALLING_BAD_ALLOC_HANDLER))
        return nil;
    id substitute = atomic_load_explicit(&bad_alloc_handler, memory_order_acquire)(cls);
    return instance_init_if_asked(substitute, options);
}

static ALWAYS_INLINE IMP own_structor(_Atomic(Method) *slot)
{
    /* Acquire: pairs with the release in method.c's attach. */
    Method method = atomic_load_explicit(slot, memory_order_acquire);
    return method ? method_implementation(method) : NULL;
}

static ALWAYS_INLINE void run_destructors(id object, Class cls)
{
    for (; cls && (class_flags(cls) & CLASS_HAS_CXX_DTOR); cls = cls->superclass) {
        IMP destructor = own_structor(&cls->data->destructor);
        if (destructor)
            ((void (*)(id, SEL))destructor)(object, SELECTOR(cxx_destruct));
    }
}

/* Any step can add to what the later ones must clear, so each reads the isa afresh. */
static ALWAYS_INLINE void destruct_from(id object, Class cls)
{
    run_destructors(object, cls);
    if (isa_may_have(isa_load(object), ISA_HAS_ASSOC)) {
        for (struct table *associations; (associations = associations_take(object));)
            associations_release(associations, NULL, NULL);
    }
    if (isa_may_have(isa_load(object), ISA_WEAKLY_REFERENCED | ISA_HAS_SIDETABLE_RC))
        side_forget(object);
}

Class instance_construct(id object, Class cls)
{
    if (!cls || !(class_flags(cls) & CLASS_HAS_CXX_CTOR))
        return Nil;
    Class failed = instance_construct(object, cls->superclass);
    if (failed)
        return failed;
    IMP constructor = own_structor(&cls->data->constructor);
    if (!constructor || ((id(*)(id, SEL))constructor)(object, SELECTOR(cxx_construct)))
        return Nil;
    destruct_from(object, cls->superclass);
    return cls;
}

id instance_construct_or_free(id object, Class cls, unsigned options)
{
    TRACE(".cxx_construct");
    Class failed = instance_construct(object, cls);
    if (!failed)
        return instance_init_if_asked(object, options);
    object_memory_free(object, class_flags(cls));
    return instance_creation_failed(failed, options);
}

void *objc_destructInstance(id object)
{
    if (object)
        destruct_from(object, class_of(object));
    return object;
}

static NEVER_INLINE void destruct_and_free_slow(id object, Class cls)
{
    destruct_from(object, cls);
    object_memory_free(object, class_flags(cls));
}

/* Every raw-isa object comes here, and most have nothing to destroy. */
void instance_destruct_and_free(id object)
{
    Class cls = class_of(object);
    uint32_t flags = class_flags(cls);
    if ((flags & CLASS_HAS_CXX_DTOR) || stripe_is_populated(side_stripe(object)) ||
        stripe_is_populated(stripe_for(STRIPE_ASSOCIATION, object)))
        destruct_and_free_slow(object, cls);
    else
        object_memory_free(object, flags);
}

void _objc_rootDealloc(id object)
{
    uintptr_t isa = isa_load(object);
    instance_dispose(object, isa, class_flags(isa_class(isa)));
}

id object_dispose(id object)
{
    if (object)
        _objc_rootDealloc(object);
    return nil;
}
