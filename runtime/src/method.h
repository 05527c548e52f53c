/* A class's methods, and finding the one that a selector means. */
#ifndef ZONEOBJC_METHOD_H
#define ZONEOBJC_METHOD_H

#include "class.h"
#include "table.h"

struct objc_method {
    SEL selector;
    const char *types;
    _Atomic(IMP) implementation; /* never NULL */
    Class owner;
};

static inline IMP method_implementation(Method method)
{
    /* Acquire: pairs with the release in method.c's replace_implementation. */
    return atomic_load_explicit(&method->implementation, memory_order_acquire);
}

/* These need the runtime lock. */

static inline Method method_find_own(Class cls, SEL selector)
{
    return table_get(cls->data->methods_by_selector, selector);
}

/* Searches the superclasses too. */
static inline Method method_find(Class cls, SEL selector)
{
    Method method = method_find_own(cls, selector);
    while (!method && (cls = cls->superclass))
        method = method_find_own(cls, selector);
    return method;
}

static inline IMP method_find_implementation(Class cls, SEL selector)
{
    Method method = method_find(cls, selector);
    return method ? method_implementation(method) : NULL;
}

/* Each method hides any of the same name that the class has already. */
void methods_attach(Class cls, const struct compiled_list *list);

#endif
