/* The tree of classes, and what each inherits from its superclass. */
#include "class.h"

#include "fatal.h"
#include "instance_size.h"
#include "runtime_lock.h"

#include <objc/zoneobjc.h>
#include <stdlib.h>
#include <string.h>

static uint32_t flags_of_every_class = CLASS_REALIZED;
static size_t largest_instance_size;

void class_change_flags(Class cls, uint32_t cleared, uint32_t set)
{
    uint32_t flags = atomic_load_explicit(&cls->flags, memory_order_relaxed);
    /* Release: pairs with class_flags. Every change is a read-modify-write, so a later one keeps
     * an earlier one's ordering. */
    while (!atomic_compare_exchange_weak_explicit(&cls->flags, &flags, (flags & ~cleared) | set,
                                                  memory_order_release, memory_order_relaxed)) {
    }
}

void *class_export_list(const struct pointer_list *list, unsigned *count)
{
    runtime_lock();
    void *copy = pointer_list_export(list, count);
    runtime_unlock();
    return copy;
}

static uint32_t flags_passed_on_by(Class superclass)
{
    uint32_t passed = CLASS_HAS_CXX_CTOR | CLASS_HAS_CXX_DTOR;
    if (superclass->superclass)
        passed |= CLASS_REQUIRES_RAW_ISA;
    return class_flags(superclass) & passed;
}

static void link_under_superclass(Class cls)
{
    Class *head = &cls->superclass->data->first_subclass;
    cls->data->next_sibling = *head;
    cls->data->link = head;
    if (*head)
        (*head)->data->link = &cls->data->next_sibling;
    *head = cls;
}

void class_adopt(Class cls, Class nonmeta, const char *name, uint32_t flags)
{
    if (isa_class((uintptr_t)cls) != cls)
        runtime_fatal("class %s is at %p, an address that does not fit in an isa", name,
                      (void *)cls);
    cls->data = allocated_or_fatal(calloc(1, sizeof *cls->data));
    cls->data->name = name;
    cls->data->nonmeta = nonmeta;
    if (cls->superclass)
        link_under_superclass(cls);

    if (flags & CLASS_META)
        flags = CLASS_META | CLASS_REQUIRES_RAW_ISA;
    else if (cls->superclass)
        flags |= flags_passed_on_by(cls->superclass);
    if (strcmp(name, "OS_object") == 0)
        flags |= CLASS_REQUIRES_RAW_ISA;
    class_change_flags(cls, 0, flags | flags_of_every_class);
}

void class_abandon(Class cls)
{
    struct class_data *data = cls->data;
    if (data->link)
        *data->link = data->next_sibling;
    if (data->next_sibling)
        data->next_sibling->data->link = data->link;
    free(data->methods_by_selector);
    pointer_list_clear(&data->methods);
    pointer_list_clear(&data->ivars);
    pointer_list_clear(&data->properties);
    pointer_list_clear(&data->protocols);
    free(data);
}

void class_set_instance_size(Class cls, uint32_t size)
{
    cls->data->instance_size = size;
    class_change_flags(cls, FAST_CACHE_ALLOC_MASK, fastInstanceSizeField(size));
    if (size > largest_instance_size)
        largest_instance_size = size;
}

size_t class_largest_instance_size(void)
{
    return largest_instance_size;
}

void class_disable_nonpointer_isa(void)
{
    flags_of_every_class |= CLASS_REQUIRES_RAW_ISA;
}

static void require_raw_isa_from(Class cls)
{
    class_change_flags(cls, 0, CLASS_REQUIRES_RAW_ISA);
    if (flags_passed_on_by(cls) & CLASS_REQUIRES_RAW_ISA) {
        FOR_EACH_SUBCLASS(subclass, cls)
            require_raw_isa_from(subclass);
    }
}

void zoneobjc_require_raw_isa(Class cls)
{
    if (!cls)
        return;
    runtime_lock();
    require_raw_isa_from(cls);
    runtime_unlock();
}

const char *class_getName(Class cls)
{
    return cls ? cls->data->name : "nil";
}

Class class_getSuperclass(Class cls)
{
    return cls ? cls->superclass : Nil;
}

BOOL class_isMetaClass(Class cls)
{
    return cls && (class_flags(cls) & CLASS_META);
}

size_t class_getInstanceSize(Class cls)
{
    return cls ? word_align(cls->data->instance_size) : 0;
}
