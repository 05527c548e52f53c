/* Adding and changing methods, and keeping caches and shortcuts true to them. */
#include "method.h"

#include "fatal.h"
#include "method_cache.h"
#include "runtime_lock.h"
#include "selector.h"
#include "shortcut.h"

#include <stdlib.h>

/* A class is initialized after its superclass, and until then it has no cache and no shortcut. */
static void refresh_from(Class cls, SEL selector, bool affects_shortcuts)
{
    if (!(class_flags(cls) & CLASS_INITIALIZED))
        return;
    IMP cached;
    if (method_cache_find(cls, selector, &cached))
        method_cache_store(cls, selector, method_find_implementation(cls, selector));
    if (affects_shortcuts)
        shortcuts_refresh(cls->data->nonmeta);
    FOR_EACH_SUBCLASS(subclass, cls)
        refresh_from(subclass, selector, affects_shortcuts);
}

static void announce(Method method)
{
    refresh_from(method->owner, method->selector, shortcuts_depend_on(method->selector));
}

static void attach(Class cls, Method method, SEL selector, const char *types, IMP implementation)
{
    method->selector = selector;
    method->types = types;
    method->owner = cls;
    atomic_init(&method->implementation, implementation);
    pointer_list_append(&cls->data->methods, method);
    table_set(&cls->data->methods_by_selector, selector, method);
    /* Release: pairs with the acquire in instance.c's own_structor. */
    if (selector == SELECTOR(cxx_construct))
        atomic_store_explicit(&cls->data->constructor, method, memory_order_release);
    if (selector == SELECTOR(cxx_destruct))
        atomic_store_explicit(&cls->data->destructor, method, memory_order_release);
    announce(method);
}

void methods_attach(Class cls, const struct compiled_list *list)
{
    size_t count = compiled_count(list);
    if (!count)
        return;
    struct objc_method *methods = allocated_or_fatal(calloc(count, sizeof *methods));
    for (size_t index = 0; index < count; index++) {
        const struct compiled_method *compiled = compiled_entry(list, index);
        attach(cls, &methods[index], selector_intern(compiled->name), compiled->types,
               compiled->implementation);
    }
}

/* Gives the class a method unless it has its own, which is returned. */
static Method add_unless_present(Class cls, SEL selector, IMP implementation, const char *types)
{
    Method present = method_find_own(cls, selector);
    if (!present)
        attach(cls, allocated_or_fatal(malloc(sizeof(struct objc_method))), selector,
               name_intern(types ? types : ""), implementation);
    return present;
}

static IMP replace_implementation(Method method, IMP implementation)
{
    /* Release: pairs with method_implementation. */
    IMP old =
        atomic_exchange_explicit(&method->implementation, implementation, memory_order_release);
    announce(method);
    return old;
}

BOOL class_addMethod(Class cls, SEL selector, IMP implementation, const char *types)
{
    if (!cls || !selector || !implementation)
        return NO;
    runtime_lock();
    Method present = add_unless_present(cls, selector, implementation, types);
    runtime_unlock();
    return !present;
}

IMP class_replaceMethod(Class cls, SEL selector, IMP implementation, const char *types)
{
    if (!cls || !selector || !implementation)
        return NULL;
    runtime_lock();
    Method present = add_unless_present(cls, selector, implementation, types);
    IMP old = present ? replace_implementation(present, implementation) : NULL;
    runtime_unlock();
    return old;
}

IMP method_setImplementation(Method method, IMP implementation)
{
    if (!method || !implementation)
        return NULL;
    runtime_lock();
    IMP old = replace_implementation(method, implementation);
    runtime_unlock();
    return old;
}

void method_exchangeImplementations(Method left, Method right)
{
    if (!left || !right)
        return;
    runtime_lock();
    replace_implementation(right, replace_implementation(left, method_implementation(right)));
    runtime_unlock();
}

Method *class_copyMethodList(Class cls, unsigned *count)
{
    return class_export_list(cls ? &cls->data->methods : NULL, count);
}

SEL method_getName(Method method)
{
    return method ? method->selector : NULL;
}

const char *method_getTypeEncoding(Method method)
{
    return method ? method->types : NULL;
}

IMP method_getImplementation(Method method)
{
    return method ? method_implementation(method) : NULL;
}
