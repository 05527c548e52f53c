/* Interned names. A selector is the one copy of its name, aligned so that its address is a method
 * cache's hash. Class and protocol names are interned too, and so are compared by address. */
#ifndef ZONEOBJC_SELECTOR_H
#define ZONEOBJC_SELECTOR_H

#include "layout.h"

#include <objc/objc.h>

/* The selectors that the runtime itself uses, whose addresses are known at link time. */
#define KNOWN_SELECTORS(X)                                                                         \
    X(alloc, "alloc")                                                                              \
    X(allocWithZone, "allocWithZone:")                                                             \
    X(new, "new")                                                                                  \
    X(init, "init")                                                                                \
    X(dealloc, "dealloc")                                                                          \
    X(retain, "retain")                                                                            \
    X(release, "release")                                                                          \
    X(autorelease, "autorelease")                                                                  \
    X(retainCount, "retainCount")                                                                  \
    X(tryRetain, "_tryRetain")                                                                     \
    X(isDeallocating, "_isDeallocating")                                                           \
    X(allowsWeakReference, "allowsWeakReference")                                                  \
    X(retainWeakReference, "retainWeakReference")                                                  \
    X(class, "class")                                                                              \
    X(copy, "copy")                                                                                \
    X(copyWithZone, "copyWithZone:")                                                               \
    X(mutableCopyWithZone, "mutableCopyWithZone:")                                                 \
    X(load, "load")                                                                                \
    X(initialize, "initialize")                                                                    \
    X(resolveInstanceMethod, "resolveInstanceMethod:")                                             \
    X(resolveClassMethod, "resolveClassMethod:")                                                   \
    X(cxx_construct, ".cxx_construct")                                                             \
    X(cxx_destruct, ".cxx_destruct")

#define KNOWN_SELECTOR_FIELD(field, text) _Alignas(BUCKET_SIZE) char(field)[sizeof(text)];
struct known_selectors {
    KNOWN_SELECTORS(KNOWN_SELECTOR_FIELD)
};

extern __attribute__((visibility("hidden"))) const struct known_selectors known_selectors;

#define SELECTOR(field) ((SEL)known_selectors.field)

/* These need the runtime lock. */

void selectors_start(void);
const char *name_intern(const char *name);
/* NULL if the name was never interned. */
const char *name_find(const char *name);

static inline SEL selector_intern(const char *name)
{
    return (SEL)name_intern(name);
}

#endif
