/* A class: the five words that clang emits, and the runtime's record of it. */
#ifndef ZONEOBJC_CLASS_H
#define ZONEOBJC_CLASS_H

#include "compiled.h"
#include "isa.h"
#include "list.h"

/* Bits 3 to 12 hold the fast instance size: see instance_size.h. */
enum {
    CLASS_META = 1 << 0,
    CLASS_HAS_CXX_CTOR = 1 << 1,
    CLASS_HAS_CXX_DTOR = 1 << 2,
    CLASS_REQUIRES_RAW_ISA = 1 << 13,
    /* Shortcuts: the class has finished +initialize and these methods are NSObject's own. */
    CLASS_DEFAULT_ALLOC = 1 << 14,
    CLASS_DEFAULT_NEW = 1 << 15,
    CLASS_DEFAULT_INIT = 1 << 16,
    CLASS_DEFAULT_COUNTING = 1 << 17,
    CLASS_DEFAULT_DEALLOC = 1 << 18,
    /* Some instance has been in memory that the configured allocator's free does not know. */
    CLASS_USES_ZONE_MEMORY = 1 << 19,
    CLASS_USES_CALLER_MEMORY = 1 << 20,
    CLASS_USES_FOREIGN_MEMORY = CLASS_USES_ZONE_MEMORY | CLASS_USES_CALLER_MEMORY,
    CLASS_REALIZED = 1 << 21,
    CLASS_INITIALIZED = 1 << 22,
};

struct objc_class {
    Class metaclass; /* a raw isa */
    Class superclass;
    _Atomic(struct method_cache *) cache;
    _Atomic uint32_t flags;
    union {
        const struct compiled_class *compiled; /* until it is realized */
        struct class_data *data;
    };
};

_Static_assert(offsetof(struct objc_class, superclass) == CLASS_SUPERCLASS_OFFSET, "layout.h");
_Static_assert(offsetof(struct objc_class, cache) == CLASS_CACHE_OFFSET, "layout.h");
_Static_assert(CLASS_HAS_CXX_DTOR == ISA_HAS_CXX_DTOR, "the flag is copied into the isa as it is");

enum initialize_state { INITIALIZE_NOT_STARTED, INITIALIZE_RUNNING, INITIALIZE_RETURNED };

/* The first group is fixed once the class is registered. The runtime lock guards the rest. */
struct class_data {
    uint32_t instance_size; /* not rounded */
    uint32_t instance_start;
    const char *name;
    const struct compiled_class *compiled; /* NULL if the class was built at run time */
    Class nonmeta;                         /* the class itself, or the one a metaclass describes */

    /* The class's own .cxx_construct and .cxx_destruct, read without the lock. */
    _Atomic(Method) constructor;
    _Atomic(Method) destructor;

    Class first_subclass;
    Class next_sibling;
    Class *link; /* what points at this class in its superclass's list */

    struct table *methods_by_selector;
    struct pointer_list methods; /* those that a category hides included */
    struct pointer_list ivars;
    struct pointer_list properties;
    struct pointer_list protocols;

    enum initialize_state initialize_state;
    bool under_construction;
    bool load_was_called;
};

#define FOR_EACH_SUBCLASS(subclass, cls)                                                           \
    for (Class subclass = (cls)->data->first_subclass; subclass;                                   \
         (subclass) = (subclass)->data->next_sibling)

/* Acquire: pairs with the release in class_change_flags, so that whoever takes a shortcut sees all
 * that +initialize wrote. */
static ALWAYS_INLINE uint32_t class_flags(Class cls)
{
    return atomic_load_explicit(&cls->flags, memory_order_acquire);
}

/* Clears some flags and sets others, in one step. Needs no lock. */
void class_change_flags(Class cls, uint32_t cleared, uint32_t set);

/* The isa of a new instance, which has a count of 1. */
static ALWAYS_INLINE uintptr_t class_fresh_isa(Class cls, uint32_t flags)
{
    if (slowpath(flags & CLASS_REQUIRES_RAW_ISA))
        return (uintptr_t)cls;
    return (uintptr_t)cls | (flags & CLASS_HAS_CXX_DTOR) | ISA_NONPOINTER | ISA_MAGIC | ISA_RC_ONE;
}

static ALWAYS_INLINE bool object_is_class(id object)
{
    return class_flags(class_of(object)) & CLASS_META;
}

/* pointer_list_export for one of a class's lists. Takes the runtime lock. */
void *class_export_list(const struct pointer_list *list, unsigned *count);

/* The functions below need the runtime lock. */

/* Gives a class its record and its place under its superclass, which has one already. `flags` may
 * hold CLASS_META and the two C++ flags. The name is interned. */
void class_adopt(Class cls, Class nonmeta, const char *name, uint32_t flags);

/* Takes a class from under its superclass and frees its record. */
void class_abandon(Class cls);

void class_set_instance_size(Class cls, uint32_t size);

/* The greatest instance size that any class has had. */
size_t class_largest_instance_size(void);

/* Makes every class that is adopted from now on require a raw isa. */
void class_disable_nonpointer_isa(void);

#endif
