/* The basic types of Objective-C, and selectors. docs/runtime.md is the manual. */
#ifndef ZONEOBJC_OBJC_H
#define ZONEOBJC_OBJC_H

#include <objc/image.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__OBJC__) && defined(__clang__)
#define OBJC_UNRETAINED __unsafe_unretained
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE __attribute__((unavailable("not available with ARC")))
#endif
#else
#define OBJC_UNRETAINED
#define OBJC_RETURNS_RETAINED
#endif
#ifndef OBJC_ARC_UNAVAILABLE
#define OBJC_ARC_UNAVAILABLE
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct objc_class *Class;
typedef struct objc_object *id;
typedef struct objc_selector *SEL;
/* Cast it to the method's own type before calling it. */
typedef void (*IMP)(void);
typedef signed char BOOL;

/* The isa is seldom a plain pointer: ask object_getClass. */
struct objc_object {
    Class isa;
};

#define YES ((BOOL)1)
#define NO ((BOOL)0)
#ifdef __cplusplus
#define nil nullptr
#define Nil nullptr
#else
#define nil NULL
#define Nil NULL
#endif

#pragma GCC visibility push(default)

SEL sel_registerName(const char *name);
SEL sel_getUid(const char *name);
const char *sel_getName(SEL selector);
BOOL sel_isEqual(SEL left, SEL right);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
