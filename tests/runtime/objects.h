/* What the runtime's tests share, in C and in Objective-C. Each test has a process of its own, so
 * it may change NSObject, and finds every counter at zero. */
#ifndef TESTS_OBJECTS_H
#define TESTS_OBJECTS_H

#include <objc/message.h>
#include <objc/zoneobjc.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "harness.h"
#include "platform.h"

#define SELECTOR(name) sel_registerName(name)

/* The function as a pointer of another type; gcc warns of a cast in place. */
#define AS(type, function) ((type)untyped(function))
IMP untyped(IMP function);

/* A registered class with a name of its own and `ivar_bytes` more than its superclass, which is
 * NSObject if Nil is given. */
Class make_class(Class superclass, size_t ivar_bytes);

/* An initialized class whose -dealloc counts itself. */
Class make_counted_class(void);
size_t dealloc_count(void);

#define add_method(cls, name, function)                                                            \
    assert_true(class_addMethod(cls, SELECTOR(name), (IMP)(function), ""))
#define add_class_method(cls, name, function) add_method(object_getClass((id)(cls)), name, function)

id send_named(id receiver, const char *selector);

/* For an override: calls NSObject's method, of the instance or of the class. */
id call_nsobject(id receiver, SEL selector);

/* The three places where an object's count can be. */
typedef enum { NONPOINTER, RAW_IN_ZONE, NONPOINTER_IN_ZONE, ISA_KINDS } isa_kind_t;
#define FOR_EACH_ISA_KIND(kind) for (isa_kind_t kind = NONPOINTER; (kind) < ISA_KINDS; (kind)++)
OBJC_RETURNS_RETAINED id make_object(Class cls, isa_kind_t kind);

/* Runs `body` in a child, which must abort with this text in its message. */
void expect_abort(void (*body)(void *context), void *context, const char *text);

/* Runs `body` on `count` threads that start together. It gets its thread's number. */
void run_together(unsigned count, void (*body)(unsigned number, void *context), void *context);

/* A record of the order in which things happened: words with a space after each. */
void note(const char *word);
/* Compares the record, and empties it. */
void expect_notes(const char *words);

#ifdef __cplusplus
}
#endif

#endif
