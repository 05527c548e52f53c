#include "dispatch.h"

#include "fatal.h"
#include "initialize.h"
#include "method.h"
#include "method_cache.h"
#include "realize.h"
#include "runtime_lock.h"
#include "selector.h"

#include <objc/message.h>

#ifdef __x86_64__
#include <cpuid.h>

/* The stack that the assembly needs for XSAVE to keep vector arguments of any width, or 0 if the
 * processor has only FXSAVE. */
size_t dispatch_xsave_size;

void dispatch_start(void)
{
    unsigned eax, ebx, ecx, edx;
    __cpuid(1, eax, ebx, ecx, edx);
    if (ecx & bit_OSXSAVE) {
        /* The upper halves of zmm0-15 are the last state that is saved. Without them, the upper
         * halves of ymm0-15 are, and the standard format ends those at 832. */
        __cpuid_count(0xd, 6, eax, ebx, ecx, edx);
        dispatch_xsave_size = eax ? ebx + eax : 832;
    }
}
#else
void dispatch_start(void)
{
}
#endif

void dispatch_unrecognized(id receiver, SEL selector)
{
    Class cls = object_getClass(receiver);
    runtime_fatal("%c[%s %s]: unrecognized selector sent to %s %p",
                  class_isMetaClass(cls) ? '+' : '-', class_getName(cls), sel_getName(selector),
                  class_isMetaClass(cls) ? "class" : "instance", (void *)receiver);
}

/* Declared without parameters, like every IMP, and called with these. */
__attribute__((visibility("default"))) void forward(id receiver,
                                                    SEL selector) __asm__("_objc_msgForward");
void forward(id receiver, SEL selector)
{
    dispatch_unrecognized(receiver, selector);
}

/* Lets the class add the method now. Drops the runtime lock for the call. */
static void offer_to_resolver(Class cls, SEL selector)
{
    Class nonmeta = cls->data->nonmeta;
    SEL name = cls == nonmeta ? SELECTOR(resolveInstanceMethod) : SELECTOR(resolveClassMethod);
    IMP resolver = method_find_implementation(nonmeta->metaclass, name);
    if (!resolver)
        return;
    runtime_unlock();
    class_initialize(nonmeta);
    ((BOOL(*)(Class, SEL, SEL))resolver)(nonmeta, name, selector);
    runtime_lock();
}

/* The search and the store into the cache share one hold of the lock, so no change to the method
 * can come between them. Nothing is cached before +initialize ends: a hit skips the wait for it. */
static Method search_and_cache(Class cls, SEL selector)
{
    runtime_lock();
    Method method = method_find(cls, selector);
    if (!method) {
        offer_to_resolver(cls, selector);
        method = method_find(cls, selector);
    }
    if (class_flags(cls) & CLASS_INITIALIZED)
        method_cache_store(cls, selector, method ? method_implementation(method) : NULL);
    runtime_unlock();
    return method;
}

static IMP look_up(Class cls, SEL selector)
{
    IMP cached;
    if (method_cache_find(cls, selector, &cached))
        return cached;
    return method_getImplementation(search_and_cache(cls, selector));
}

IMP dispatch_cache_miss(id receiver, SEL selector, Class cls)
{
    IMP implementation;
    if (method_cache_find(cls, selector, &implementation) && implementation)
        return implementation;
    if (!selector)
        dispatch_unrecognized(receiver, selector);

    /* A library's constructor can call into an image that has not been loaded yet. That image's
     * classes are not realized, and its selectors are still plain strings. */
    runtime_lock();
    selector = selector_intern((const char *)selector);
    if (!(class_flags(cls) & CLASS_REALIZED))
        class_realize(cls->compiled->flags & COMPILED_META ? (Class)receiver : cls);
    runtime_unlock();

    class_initialize(cls);
    implementation = method_getImplementation(search_and_cache(cls, selector));
    if (!implementation)
        dispatch_unrecognized(receiver, selector);
    return implementation;
}

IMP class_getMethodImplementation(Class cls, SEL selector)
{
    if (!cls || !selector)
        return NULL;
    class_initialize(cls);
    IMP implementation = look_up(cls, selector);
    return implementation ? implementation : _objc_msgForward;
}

BOOL class_respondsToSelector(Class cls, SEL selector)
{
    return cls && selector && look_up(cls, selector);
}

Method class_getInstanceMethod(Class cls, SEL selector)
{
    return cls && selector ? search_and_cache(cls, selector) : NULL;
}

Method class_getClassMethod(Class cls, SEL selector)
{
    return cls ? class_getInstanceMethod(cls->data->nonmeta->metaclass, selector) : NULL;
}
