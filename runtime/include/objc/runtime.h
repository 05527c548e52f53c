/* Classes, objects and introspection, with Apple's names. docs/runtime.md is the manual.
 *
 * What a function named "copy" returns is the caller's to free(). Its lists end with NULL, and an
 * empty list is NULL itself. */
#ifndef ZONEOBJC_RUNTIME_H
#define ZONEOBJC_RUNTIME_H

#include <objc/objc-internal.h>
#include <objc/objc.h>

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_property *objc_property_t;

struct objc_method_description {
    SEL name;
    char *types;
};

typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303
};

#pragma GCC visibility push(default)

/* Creating and destroying objects. None of these sends a message. */
OBJC_RETURNS_RETAINED id class_createInstance(Class cls, size_t extra_bytes);
OBJC_RETURNS_RETAINED id class_createInstanceFromZone(Class cls, size_t extra_bytes, void *zone);
OBJC_ARC_UNAVAILABLE unsigned class_createInstances(Class cls, size_t extra_bytes, id *objects,
                                                    unsigned count);
OBJC_ARC_UNAVAILABLE id objc_constructInstance(Class cls, void *zeroed_bytes);
OBJC_ARC_UNAVAILABLE void *objc_destructInstance(id object);
OBJC_ARC_UNAVAILABLE id object_dispose(id object);
OBJC_RETURNS_RETAINED id object_copy(id object, size_t extra_bytes);
OBJC_RETURNS_RETAINED id object_copyFromZone(id object, size_t extra_bytes, void *zone);

/* Objects. */
Class object_getClass(id object);
Class object_setClass(id object, Class cls);
const char *object_getClassName(id object);
BOOL object_isClass(id object);
void *object_getIndexedIvars(id object);
id object_getIvar(id object, Ivar ivar);
void object_setIvar(id object, Ivar ivar, id value);

/* Associated objects. */
void objc_setAssociatedObject(id object, const void *key, id value, objc_AssociationPolicy policy);
id objc_getAssociatedObject(id object, const void *key);
void objc_removeAssociatedObjects(id object);

/* Finding classes. */
Class objc_getClass(const char *name);
Class objc_lookUpClass(const char *name);
Class objc_getRequiredClass(const char *name);
Class objc_getMetaClass(const char *name);
int objc_getClassList(OBJC_UNRETAINED Class *classes, int capacity);
OBJC_UNRETAINED Class *objc_copyClassList(unsigned *count);

/* Building classes. */
Class objc_allocateClassPair(Class superclass, const char *name, size_t extra_bytes);
BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t log2_alignment,
                   const char *types);
void objc_registerClassPair(Class cls);
/* Only for a class from objc_allocateClassPair that has no instances and no subclasses. */
void objc_disposeClassPair(Class cls);

/* Classes. */
const char *class_getName(Class cls);
Class class_getSuperclass(Class cls);
BOOL class_isMetaClass(Class cls);
size_t class_getInstanceSize(Class cls);

/* Instance variables. */
Ivar class_getInstanceVariable(Class cls, const char *name);
Ivar *class_copyIvarList(Class cls, unsigned *count);
const char *ivar_getName(Ivar ivar);
const char *ivar_getTypeEncoding(Ivar ivar);
ptrdiff_t ivar_getOffset(Ivar ivar);

/* Methods. */
Method class_getInstanceMethod(Class cls, SEL selector);
Method class_getClassMethod(Class cls, SEL selector);
Method *class_copyMethodList(Class cls, unsigned *count);
IMP class_getMethodImplementation(Class cls, SEL selector);
BOOL class_respondsToSelector(Class cls, SEL selector);
BOOL class_addMethod(Class cls, SEL selector, IMP implementation, const char *types);
IMP class_replaceMethod(Class cls, SEL selector, IMP implementation, const char *types);
SEL method_getName(Method method);
const char *method_getTypeEncoding(Method method);
IMP method_getImplementation(Method method);
IMP method_setImplementation(Method method, IMP implementation);
void method_exchangeImplementations(Method left, Method right);

/* Properties. */
objc_property_t class_getProperty(Class cls, const char *name);
objc_property_t *class_copyPropertyList(Class cls, unsigned *count);
const char *property_getName(objc_property_t property);
const char *property_getAttributes(objc_property_t property);
char *property_copyAttributeValue(objc_property_t property, const char *attribute);

/* Protocols. */
Protocol *objc_getProtocol(const char *name);
BOOL class_conformsToProtocol(Class cls, Protocol *protocol);
BOOL class_addProtocol(Class cls, Protocol *protocol);
Protocol *OBJC_UNRETAINED *class_copyProtocolList(Class cls, unsigned *count);
const char *protocol_getName(Protocol *protocol);
BOOL protocol_isEqual(Protocol *left, Protocol *right);
BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);
Protocol *OBJC_UNRETAINED *protocol_copyProtocolList(Protocol *protocol, unsigned *count);
struct objc_method_description protocol_getMethodDescription(Protocol *protocol, SEL selector,
                                                             BOOL required, BOOL instance_method);
struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol,
                                                                   BOOL required,
                                                                   BOOL instance_methods,
                                                                   unsigned *count);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
