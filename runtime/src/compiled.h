/* The records that clang emits for Apple's modern ABI. Only protocols and ivar offsets are ever
 * written to. */
#ifndef ZONEOBJC_COMPILED_H
#define ZONEOBJC_COMPILED_H

#include <objc/runtime.h>

/* The head of a list of methods, ivars or properties; the entries follow it. */
struct compiled_list {
    uint32_t entry_size;
    uint32_t count;
};

static inline size_t compiled_count(const struct compiled_list *list)
{
    return list ? list->count : 0;
}

static inline void *compiled_entry(const struct compiled_list *list, size_t index)
{
    return (char *)(list + 1) + index * list->entry_size;
}

struct compiled_method {
    const char *name;
    const char *types;
    IMP implementation;
};

struct objc_ivar {
    /* Compiled code reads this variable at each access. It has 64 bits on x86-64, of which these
     * are the low half. */
    uint32_t *offset;
    const char *name;
    const char *types;
    uint32_t log2_alignment;
    uint32_t size;
};

struct objc_property {
    const char *name;
    const char *attributes;
};

/* The head of a list of protocols; the pointers follow it. */
struct compiled_protocol_list {
    uintptr_t count;
};

struct compiled_protocol {
    Class isa;
    const char *name;
    const struct compiled_protocol_list *adopted;
    const struct compiled_list *methods[2][2]; /* [is optional][is a class method] */
    const struct compiled_list *properties;
};

enum {
    COMPILED_META = 1 << 0,
    COMPILED_ROOT = 1 << 1,
    COMPILED_HAS_CXX_STRUCTORS = 1 << 2,
    COMPILED_ARC = 1 << 7,
    COMPILED_DESTRUCTOR_ONLY = 1 << 8,
    COMPILED_WEAK_WITHOUT_ARC = 1 << 9,
};

struct compiled_class {
    uint32_t flags;
    uint32_t instance_start;
    uint32_t instance_size;
    const uint8_t *strong_layout;
    const char *name;
    const struct compiled_list *methods;
    const struct compiled_protocol_list *protocols;
    const struct compiled_list *ivars;
    const uint8_t *weak_layout;
    const struct compiled_list *properties;
};

struct compiled_category {
    const char *name;
    Class cls;
    const struct compiled_list *instance_methods;
    const struct compiled_list *class_methods;
    const struct compiled_protocol_list *protocols;
    const struct compiled_list *instance_properties;
    const struct compiled_list *class_properties;
};

#endif
