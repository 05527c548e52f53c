/* Sending messages. Convert each function to the type of the method before calling it. */
#ifndef ZONEOBJC_MESSAGE_H
#define ZONEOBJC_MESSAGE_H

#include <objc/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

struct objc_super {
    OBJC_UNRETAINED id receiver;
    OBJC_UNRETAINED Class super_class;
};

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"
#endif
#pragma GCC visibility push(default)

/* (id receiver, SEL selector, ...) */
void objc_msgSend(void);
/* (struct objc_super *, SEL selector, ...). The search starts at super_class, or for the second
 * form, which is the one that clang emits, at its superclass. */
void objc_msgSendSuper(void);
void objc_msgSendSuper2(void);

#ifdef __x86_64__
/* For results in memory, for long double, and for complex long double. */
void objc_msgSend_stret(void);
void objc_msgSendSuper_stret(void);
void objc_msgSendSuper2_stret(void);
void objc_msgSend_fpret(void);
void objc_msgSend_fp2ret(void);
#endif

/* Stands for a method that does not exist: reports the class and the selector, and aborts. */
void _objc_msgForward(void);

#pragma GCC visibility pop
#ifdef __clang__
#pragma clang diagnostic pop
#endif

#ifdef __cplusplus
}
#endif

#endif
