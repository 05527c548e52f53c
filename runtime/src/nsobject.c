/* NSObject, written as the records that clang would emit for it. A class object is an instance of
 * NSObject too, so a class method appears here only where it differs from the instance method. */
#include "nsobject.h"

#include "alloc.h"
#include "class.h"
#include "dispatch.h"
#include "fatal.h"
#include "protocol.h"
#include "realize.h"
#include "send.h"
#include "shortcut.h"

/* Every method gets its selector, and few have a use for it. */
#define CMD __attribute__((unused)) SEL _cmd
#define SELF __attribute__((unused)) id self

static void do_nothing(SELF, CMD)
{
}

static BOOL answer_no(SELF, CMD)
{
    return NO;
}

static id answer_self(id self, CMD)
{
    return self;
}

/* The class whose methods the receiver has, by its own account. */
static Class professed_class(id self)
{
    return object_is_class(self) ? class_of(self) : (Class)send_for_object(self, SELECTOR(class));
}

static Class superclass(id self, CMD)
{
    return class_getSuperclass((Class)send_for_object(self, SELECTOR(class)));
}

static BOOL is_subclass_of_class(Class cls, CMD, Class other)
{
    while (cls && cls != other)
        cls = cls->superclass;
    return cls != Nil;
}

static BOOL is_kind_of_class(id self, SEL _cmd, Class cls)
{
    return is_subclass_of_class(professed_class(self), _cmd, cls);
}

static BOOL is_member_of_class(id self, CMD, Class cls)
{
    return professed_class(self) == cls;
}

static BOOL conforms_to_protocol(id self, CMD, Protocol *protocol)
{
    Class cls = (Class)send_for_object(self, SELECTOR(class));
    while (cls && !class_conformsToProtocol(cls, protocol))
        cls = cls->superclass;
    return cls != Nil;
}

static BOOL instances_respond_to_selector(Class cls, CMD, SEL selector)
{
    return class_respondsToSelector(cls, selector);
}

static BOOL responds_to_selector(id self, CMD, SEL selector)
{
    return class_respondsToSelector(professed_class(self), selector);
}

static IMP instance_method_for_selector(Class cls, CMD, SEL selector)
{
    return class_getMethodImplementation(cls, selector);
}

static IMP method_for_selector(id self, CMD, SEL selector)
{
    return class_getMethodImplementation(class_of(self), selector);
}

static void does_not_recognize_selector(id self, CMD, SEL selector)
{
    dispatch_unrecognized(self, selector);
}

/* Arguments that the caller did not pass are registers that the method does not read. */
static id perform_selector(id self, CMD, SEL selector, id first, id second)
{
    if (!selector)
        dispatch_unrecognized(self, selector);
    return ((id(*)(id, SEL, id, id))send_entry())(self, selector, first, second);
}

static BOOL is_equal(id self, CMD, id other)
{
    return self == other;
}

static uintptr_t hash(id self, CMD)
{
    return (uintptr_t)self;
}

static malloc_zone_t *zone(SELF, CMD)
{
    return malloc_default_zone();
}

static id copy(id self, CMD)
{
    return send_with_zone(self, SELECTOR(copyWithZone));
}

static id mutable_copy(id self, CMD)
{
    return send_with_zone(self, SELECTOR(mutableCopyWithZone));
}

static BOOL allows_weak_reference(id self, CMD)
{
    return !send_for_bool(self, SELECTOR(isDeallocating));
}

static BOOL retain_weak_reference(id self, CMD)
{
    return send_for_bool(self, SELECTOR(tryRetain));
}

void objc_enumerationMutation(id collection)
{
    runtime_fatal("collection %p of class %s was changed while it was being enumerated",
                  (void *)collection, object_getClassName(collection));
}

/* A function that takes only the receiver serves as a method as it is. */
#define METHOD(name, types, function) {name, types, (IMP)(function)},
#define COUNT_ONE(name, types, function) +1 /* NOLINT(bugprone-macro-parentheses) */
#define METHOD_LIST(list, METHODS)                                                                 \
    static const struct {                                                                          \
        struct compiled_list head;                                                                 \
        struct compiled_method methods[0 METHODS(COUNT_ONE)];                                      \
    }(list) = {{sizeof(struct compiled_method), 0 METHODS(COUNT_ONE)}, {METHODS(METHOD)}}

#define PROTOCOL_METHODS(X)                                                                        \
    X("hash", "Q16@0:8", hash)                                                                     \
    X("superclass", "#16@0:8", superclass)                                                         \
    X("isEqual:", "c24@0:8@16", is_equal)                                                          \
    X("class", "#16@0:8", object_getClass)                                                         \
    X("self", "@16@0:8", answer_self)                                                              \
    X("isProxy", "c16@0:8", answer_no)                                                             \
    X("isKindOfClass:", "c24@0:8#16", is_kind_of_class)                                            \
    X("isMemberOfClass:", "c24@0:8#16", is_member_of_class)                                        \
    X("conformsToProtocol:", "c24@0:8@16", conforms_to_protocol)                                   \
    X("respondsToSelector:", "c24@0:8:16", responds_to_selector)                                   \
    X("performSelector:", "@24@0:8:16", perform_selector)                                          \
    X("performSelector:withObject:", "@32@0:8:16@24", perform_selector)                            \
    X("performSelector:withObject:withObject:", "@40@0:8:16@24@32", perform_selector)              \
    X("retain", "@16@0:8", _objc_rootRetain)                                                       \
    X("release", "Vv16@0:8", _objc_rootRelease)                                                    \
    X("autorelease", "@16@0:8", _objc_rootAutorelease)                                             \
    X("retainCount", "Q16@0:8", _objc_rootRetainCount)                                             \
    X("zone", "^{_NSZone=}16@0:8", zone)

#define INSTANCE_METHODS(X)                                                                        \
    PROTOCOL_METHODS(X)                                                                            \
    X("init", "@16@0:8", _objc_rootInit)                                                           \
    X("dealloc", "v16@0:8", _objc_rootDealloc)                                                     \
    X("copy", "@16@0:8", copy)                                                                     \
    X("mutableCopy", "@16@0:8", mutable_copy)                                                      \
    X("_tryRetain", "c16@0:8", _objc_rootTryRetain)                                                \
    X("_isDeallocating", "c16@0:8", _objc_rootIsDeallocating)                                      \
    X("allowsWeakReference", "c16@0:8", allows_weak_reference)                                     \
    X("retainWeakReference", "c16@0:8", retain_weak_reference)                                     \
    X("methodForSelector:", "^?24@0:8:16", method_for_selector)                                    \
    X("doesNotRecognizeSelector:", "v24@0:8:16", does_not_recognize_selector)

#define CLASS_METHODS(X)                                                                           \
    X("load", "v16@0:8", do_nothing)                                                               \
    X("initialize", "v16@0:8", do_nothing)                                                         \
    X("new", "@16@0:8", root_new)                                                                  \
    X("alloc", "@16@0:8", _objc_rootAlloc)                                                         \
    X("allocWithZone:", "@24@0:8^{_NSZone=}16", _objc_rootAllocWithZone)                           \
    X("init", "@16@0:8", answer_self)                                                              \
    X("dealloc", "v16@0:8", do_nothing)                                                            \
    X("autorelease", "@16@0:8", answer_self)                                                       \
    X("copyWithZone:", "@24@0:8^{_NSZone=}16", answer_self)                                        \
    X("mutableCopyWithZone:", "@24@0:8^{_NSZone=}16", answer_self)                                 \
    X("class", "#16@0:8", answer_self)                                                             \
    X("isSubclassOfClass:", "c24@0:8#16", is_subclass_of_class)                                    \
    X("instancesRespondToSelector:", "c24@0:8:16", instances_respond_to_selector)                  \
    X("instanceMethodForSelector:", "^?24@0:8:16", instance_method_for_selector)                   \
    X("resolveClassMethod:", "c24@0:8:16", answer_no)                                              \
    X("resolveInstanceMethod:", "c24@0:8:16", answer_no)

/* A protocol lives in its image for ever. */
#define IMMORTAL_METHODS(X)                                                                        \
    X("retain", "@16@0:8", answer_self)                                                            \
    X("release", "Vv16@0:8", do_nothing)                                                           \
    X("autorelease", "@16@0:8", answer_self)

METHOD_LIST(protocol_methods, PROTOCOL_METHODS);
METHOD_LIST(instance_methods, INSTANCE_METHODS);
METHOD_LIST(class_methods, CLASS_METHODS);
METHOD_LIST(immortal_methods, IMMORTAL_METHODS);

static struct compiled_protocol nsobject_protocol = {
    .name = "NSObject",
    .methods = {{&protocol_methods.head}},
};

static const struct {
    struct compiled_protocol_list head;
    struct compiled_protocol *protocol;
} adopted = {{1}, &nsobject_protocol};

static uint32_t isa_offset;
static const struct {
    struct compiled_list head;
    struct objc_ivar ivar;
} ivars = {{sizeof(struct objc_ivar), 1}, {&isa_offset, "isa", "#", 3, sizeof(Class)}};

#define DEFINE_CLASS(variable, its_metaclass, its_superclass, ...)                                 \
    static const struct compiled_class variable##_record = {__VA_ARGS__};                          \
    struct objc_class variable = {its_metaclass, its_superclass, &_objc_empty_cache, 0,            \
                                  .compiled = &variable##_record}

#define METACLASS_LAYOUT                                                                           \
    .instance_start = sizeof(struct objc_class), .instance_size = sizeof(struct objc_class)

#pragma GCC visibility push(default)
extern struct objc_class nsobject __asm__("OBJC_CLASS_$_NSObject");
extern struct objc_class nsobject_meta __asm__("OBJC_METACLASS_$_NSObject");
extern struct objc_class protocol_class __asm__("OBJC_CLASS_$_Protocol");
extern struct objc_class protocol_meta __asm__("OBJC_METACLASS_$_Protocol");
#pragma GCC visibility pop

DEFINE_CLASS(nsobject, &nsobject_meta, Nil, .flags = COMPILED_ROOT, .instance_size = sizeof(Class),
             .name = "NSObject", .methods = &instance_methods.head, .protocols = &adopted.head,
             .ivars = &ivars.head);
DEFINE_CLASS(nsobject_meta, &nsobject_meta, &nsobject, .flags = COMPILED_META | COMPILED_ROOT,
             METACLASS_LAYOUT, .name = "NSObject", .methods = &class_methods.head,
             .protocols = &adopted.head);
DEFINE_CLASS(protocol_class, &protocol_meta, &nsobject, .instance_start = sizeof(Class),
             .instance_size = sizeof(struct compiled_protocol), .name = "Protocol",
             .methods = &immortal_methods.head);
DEFINE_CLASS(protocol_meta, &nsobject_meta, &nsobject_meta, .flags = COMPILED_META,
             METACLASS_LAYOUT, .name = "Protocol");

void nsobject_start(void)
{
    protocols_start(&protocol_class);
    class_realize(&protocol_class);
    shortcuts_start(&nsobject);
}
