/* All that differs between the runtimes that lifecycle.m is compiled for: the root class, and
 * whether there are weak references and associated objects. */
#ifndef BENCH_RUNTIMES_H
#define BENCH_RUNTIMES_H

#if defined(ZONEOBJC_IMAGE_H)

#include "origin.h"

#include <objc/NSObject.h>
#define HAS_WEAK_REFERENCES 1

#elif defined(GNUSTEP_BASE_LIBRARY)

#include <Foundation/Foundation.h>
#if __has_include(<objc/objc-arc.h>)
#include <objc/objc-arc.h>
#define HAS_WEAK_REFERENCES 1
#endif

#else /* A runtime of the GNUstep ABI with no Foundation, such as libobjc2. */

#include <objc/runtime.h>
/* Needs the header above. */
#include <objc/objc-arc.h>
#define HAS_WEAK_REFERENCES 1

/* The least that a root class can be. The two empty methods let the runtime take its shortcuts. */
__attribute__((objc_root_class))
@interface NSObject {
    Class isa;
}
@end

@implementation NSObject
+ (void)_TrivialAllocInit
{
}
- (void)_ARCCompliantRetainRelease
{
}
+ (Class)class
{
    return self;
}
+ (id)alloc
{
    return class_createInstance(self, 0);
}
- (id)init
{
    return self;
}
- (id)retain
{
    return objc_retain(self);
}
- (void)release
{
    objc_release(self);
}
- (unsigned long)retainCount
{
    return object_getRetainCount_np(self);
}
- (void)dealloc
{
    object_dispose(self);
}
@end

/* Clang turns these messages into calls for zoneobjc. This runtime has the same calls, and is
 * faster for them, but not every clang knows that. */
id objc_alloc_init(Class cls);
#define ALLOC_INIT(cls) objc_alloc_init(cls)
#define RETAINED(object) objc_retain(object)
#define LET_GO(object) objc_release(object)
#define AUTORELEASED(object) objc_autorelease(object)

#endif

#ifndef ALLOC_INIT
#define ALLOC_INIT(cls) [[(cls) alloc] init]
#define RETAINED(object) [(object) retain]
#define LET_GO(object) [(object) release]
#define AUTORELEASED(object) [(object) autorelease]
#endif

/* Other runtimes have no other kind of isa, and no allocator but the process's. */
static inline void class_prepare(Class cls, bool raw_isa)
{
#ifdef ZONEOBJC_IMAGE_H
    if (raw_isa)
        zoneobjc_require_raw_isa(cls);
    id object = ALLOC_INIT(cls);
    origin_prove(object, NULL);
    if (zoneobjc_decode_isa(object).nonpointer == raw_isa)
        fail(EXIT_CANNOT_RUN, "instances do not get a %s isa", raw_isa ? "raw" : "nonpointer");
    LET_GO(object);
#else
    (void)cls;
    (void)raw_isa;
#endif
}

#endif
