/* Classes that are made at run time. */
#include "class_registry.h"
#include "fatal.h"
#include "instance_size.h"
#include "ivar.h"
#include "method_cache.h"
#include "realize.h"
#include "runtime_lock.h"
#include "selector.h"

#include <stdlib.h>

struct added_ivar {
    struct objc_ivar ivar;
    uint32_t offset;
};

static void start_class(Class cls, Class metaclass, Class superclass)
{
    cls->metaclass = metaclass;
    cls->superclass = superclass;
    atomic_init(&cls->cache, &_objc_empty_cache);
}

static void build_pair(Class nonmeta, Class meta, Class superclass, const char *name)
{
    start_class(nonmeta, meta, superclass);
    class_adopt(nonmeta, nonmeta, name, 0);
    class_set_instance_size(nonmeta, superclass ? superclass->data->instance_size : sizeof(Class));
    nonmeta->data->under_construction = true;

    if (superclass)
        start_class(meta, superclass->metaclass->metaclass, superclass->metaclass);
    else
        start_class(meta, meta, nonmeta);
    class_adopt(meta, nonmeta, name, CLASS_META);
    class_set_instance_size(meta, sizeof *nonmeta);

    class_registry_add(nonmeta);
}

static bool can_be_subclassed(Class cls)
{
    class_realize(cls);
    return !class_isMetaClass(cls) && !cls->data->under_construction;
}

Class objc_allocateClassPair(Class superclass, const char *name, size_t extra_bytes)
{
    if (!name || extra_bytes > MAXIMUM_EXTRA_BYTES)
        return Nil;
    Class cls = calloc(1, sizeof *cls + extra_bytes);
    Class meta = calloc(1, sizeof *meta + extra_bytes);
    runtime_lock();
    bool possible =
        cls && meta && !class_registry_find(name) && (!superclass || can_be_subclassed(superclass));
    if (possible)
        build_pair(cls, meta, superclass, name_intern(name));
    runtime_unlock();
    if (possible)
        return cls;
    free(cls);
    free(meta);
    return Nil;
}

static bool append_ivar(Class cls, const char *name, size_t size, uint8_t log2_alignment,
                        const char *types)
{
    if (!cls->data->under_construction || (name && ivar_find_own(cls, name)))
        return false;
    size_t alignment_mask = ((size_t)1 << log2_alignment) - 1;
    size_t offset = (cls->data->instance_size + alignment_mask) & ~alignment_mask;
    if (offset + size > UINT32_MAX)
        return false;
    struct added_ivar *added = allocated_or_fatal(malloc(sizeof *added));
    added->offset = (uint32_t)offset;
    added->ivar =
        (struct objc_ivar){&added->offset, name ? name_intern(name) : NULL,
                           name_intern(types ? types : ""), log2_alignment, (uint32_t)size};
    pointer_list_append(&cls->data->ivars, added);
    class_set_instance_size(cls, (uint32_t)(offset + size));
    return true;
}

BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t log2_alignment,
                   const char *types)
{
    if (!cls || size > UINT32_MAX || log2_alignment >= 32)
        return NO;
    runtime_lock();
    bool added = append_ivar(cls, name && *name ? name : NULL, size, log2_alignment, types);
    runtime_unlock();
    return added;
}

void objc_registerClassPair(Class cls)
{
    if (!cls)
        return;
    runtime_lock();
    cls->data->under_construction = false;
    runtime_unlock();
}

static void free_items(const struct pointer_list *list)
{
    for (size_t index = 0; index < list->count; index++)
        free(list->items[index]);
}

/* No category can name such a class, so each method is a block of its own. */
static void dispose_one(Class cls)
{
    free_items(&cls->data->methods);
    free_items(&cls->data->ivars);
    method_cache_free(cls);
    class_abandon(cls);
    free(cls);
}

void objc_disposeClassPair(Class cls)
{
    if (!cls)
        return;
    if (cls->data->compiled || class_isMetaClass(cls))
        runtime_fatal("objc_disposeClassPair: %s is not a class from objc_allocateClassPair",
                      cls->data->name);
    /* Class objects can have weak references and associations. */
    objc_destructInstance((id)cls);
    objc_destructInstance((id)cls->metaclass);

    runtime_lock();
    FOR_EACH_SUBCLASS(subclass, cls) {
        if (subclass != cls->metaclass)
            runtime_fatal("objc_disposeClassPair: %s still has the subclass %s", cls->data->name,
                          subclass->data->name);
    }
    class_registry_remove(cls);
    dispose_one(cls->metaclass);
    dispose_one(cls);
    runtime_unlock();
}
