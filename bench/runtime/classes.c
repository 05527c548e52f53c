#include "classes.h"

#include "creation.h"
#include "harness.h"

#include <objc/message.h>
#include <objc/zoneobjc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { SMALLEST_INSTANCE = 16, LARGEST_INSTANCE = 1 << 16, MOST_CLASSES = 1 << 20 };

static Class root, root_metaclass;

__attribute__((constructor)) static void find_root(void)
{
    root = objc_getRequiredClass("NSObject");
    root_metaclass = object_getClass((id)root);
}

/* Both overrides only pass the message on to super. */
static id allocWithZone(id self, SEL selector, void *zone)
{
    id (*send)(struct objc_super *, SEL, void *) = (void *)objc_msgSendSuper;
    return send(&(struct objc_super){self, root_metaclass}, selector, zone);
}

static id init(id self, SEL selector)
{
    id (*send)(struct objc_super *, SEL) = (void *)objc_msgSendSuper;
    return send(&(struct objc_super){self, root}, selector);
}

Class class_of_kind(const char *kind, size_t size)
{
    if (size < SMALLEST_INSTANCE || size > LARGEST_INSTANCE)
        fail(EXIT_CANNOT_RUN, "a class must take from %d to %d bytes", SMALLEST_INSTANCE,
             LARGEST_INSTANCE);
    static atomic_uint serial;
    char name[32];
    snprintf(name, sizeof name, "Measured%u", serial++);
    Class cls = objc_allocateClassPair(root, name, 0);
    if (!cls || !class_addIvar(cls, "words", size - sizeof(Class), 3, "?"))
        fail(EXIT_CANNOT_RUN, "cannot build a class of %zu bytes", size);

    bool raw = strcmp(kind, "raw") == 0;
    if (raw)
        zoneobjc_require_raw_isa(cls);
    else if (strcmp(kind, "custom-alloc") == 0)
        class_addMethod(object_getClass((id)cls), sel_registerName("allocWithZone:"),
                        (IMP)allocWithZone, "@@:^v");
    else if (strcmp(kind, "plain") != 0)
        fail(EXIT_CANNOT_RUN, "a class is plain, raw or custom-alloc, not '%s'", kind);
    if (parameter("own_init", 0))
        class_addMethod(cls, sel_registerName("init"), (IMP)init, "@@:");
    objc_registerClassPair(cls);

    objc_release(objc_alloc(cls)); /* Runs +initialize. */
    creation_prove(cls, raw);
    return cls;
}

class_table_t class_table_create(uint64_t seed)
{
    creation_start();
    uint64_t count = parameter("classes", 1), rare_count = parameter("rare_classes", 0);
    if (count == 0 || count > MOST_CLASSES || rare_count > count)
        fail(EXIT_CANNOT_RUN, "there must be from 1 to %d classes, the rare ones among them",
             MOST_CLASSES);
    const char *usual = text_parameter("class", "plain"), *rare = text_parameter("rare", "raw");
    size_t size = parameter("size", 48) - creation.extra_bytes;

    Class *classes = scratch_memory(count * sizeof(Class));
    for (uint64_t index = 0; index < count; index++) {
        uint64_t place = random_below(&seed, index + 1);
        classes[index] = classes[place];
        classes[place] = class_of_kind(index < count - rare_count ? usual : rare, size);
    }
    return (class_table_t){classes, count};
}
