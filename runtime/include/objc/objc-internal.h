/* The entry points that compiled code and root classes call. C programs may call them too; ARC
 * code may not, because the compiler makes these calls for it. */
#ifndef ZONEOBJC_OBJC_INTERNAL_H
#define ZONEOBJC_OBJC_INTERNAL_H

#include <malloc/malloc.h>
#include <objc/objc.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Allocation. */
OBJC_ARC_UNAVAILABLE id objc_alloc(Class cls);
OBJC_ARC_UNAVAILABLE id objc_allocWithZone(Class cls);
OBJC_ARC_UNAVAILABLE id objc_alloc_init(Class cls);
OBJC_ARC_UNAVAILABLE id objc_opt_new(Class cls);
/* What the handler returns is the result of an +alloc that failed. The default one aborts. */
void _objc_setBadAllocHandler(id (*handler)(Class cls));

/* NSObject's own methods, which no override affects. */
OBJC_RETURNS_RETAINED id _objc_rootAlloc(Class cls);
OBJC_RETURNS_RETAINED id _objc_rootAllocWithZone(Class cls, malloc_zone_t *ignored);
OBJC_ARC_UNAVAILABLE id _objc_rootInit(id object);
OBJC_ARC_UNAVAILABLE id _objc_rootRetain(id object);
OBJC_ARC_UNAVAILABLE void _objc_rootRelease(id object);
OBJC_ARC_UNAVAILABLE id _objc_rootAutorelease(id object);
OBJC_ARC_UNAVAILABLE void _objc_rootDealloc(id object);
/* Without a reference of one's own, this is safe only on an object that is weakly referenced. */
OBJC_ARC_UNAVAILABLE bool _objc_rootTryRetain(id object);
bool _objc_rootIsDeallocating(id object);
uintptr_t _objc_rootRetainCount(id object);

/* Strong references. */
OBJC_ARC_UNAVAILABLE id objc_retain(id object);
OBJC_ARC_UNAVAILABLE void objc_release(id object);
OBJC_ARC_UNAVAILABLE void objc_storeStrong(id *variable, id object);

/* Autorelease pools, and results that can skip them. */
void *objc_autoreleasePoolPush(void);
void objc_autoreleasePoolPop(void *token);
OBJC_ARC_UNAVAILABLE id objc_autorelease(id object);
OBJC_ARC_UNAVAILABLE id objc_retainAutorelease(id object);
OBJC_ARC_UNAVAILABLE id objc_autoreleaseReturnValue(id object);
OBJC_ARC_UNAVAILABLE id objc_retainAutoreleaseReturnValue(id object);
OBJC_ARC_UNAVAILABLE id objc_retainAutoreleasedReturnValue(id object);
OBJC_ARC_UNAVAILABLE id objc_unsafeClaimAutoreleasedReturnValue(id object);

/* Weak references. Storing an object that is deallocating aborts; the OrNil forms store nil. */
OBJC_ARC_UNAVAILABLE id objc_initWeak(id *variable, id object);
OBJC_ARC_UNAVAILABLE id objc_initWeakOrNil(id *variable, id object);
OBJC_ARC_UNAVAILABLE id objc_storeWeak(id *variable, id object);
OBJC_ARC_UNAVAILABLE id objc_storeWeakOrNil(id *variable, id object);
OBJC_ARC_UNAVAILABLE id objc_loadWeak(id *variable);
OBJC_ARC_UNAVAILABLE id objc_loadWeakRetained(id *variable);
OBJC_ARC_UNAVAILABLE void objc_copyWeak(id *target, id *source);
OBJC_ARC_UNAVAILABLE void objc_moveWeak(id *target, id *source);
OBJC_ARC_UNAVAILABLE void objc_destroyWeak(id *variable);

/* Synthesized accessors. `copy` is 0 to retain, 1 to copy and 2 for a mutable copy. */
id objc_getProperty(id object, SEL selector, ptrdiff_t offset, BOOL atomic);
void objc_setProperty(id object, SEL selector, ptrdiff_t offset, id value, BOOL atomic,
                      signed char copy);
void objc_setProperty_atomic(id object, SEL selector, id value, ptrdiff_t offset);
void objc_setProperty_nonatomic(id object, SEL selector, id value, ptrdiff_t offset);
void objc_setProperty_atomic_copy(id object, SEL selector, id value, ptrdiff_t offset);
void objc_setProperty_nonatomic_copy(id object, SEL selector, id value, ptrdiff_t offset);
void objc_copyStruct(void *target, const void *source, ptrdiff_t size, BOOL atomic, BOOL unused);
void objc_copyCppObjectAtomic(void *target, const void *source,
                              void (*copy)(void *target, const void *source));

/* Called by a for-in loop whose collection has changed; aborts. */
void objc_enumerationMutation(id collection);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
