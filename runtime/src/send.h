/* Sending messages from the runtime's own C. */
#ifndef ZONEOBJC_SEND_H
#define ZONEOBJC_SEND_H

#include "hints.h"
#include "selector.h"

#include <objc/message.h>

/* Through a variable, because gcc warns of a call to a function that is cast in place. */
static ALWAYS_INLINE IMP send_entry(void)
{
    return objc_msgSend;
}

static ALWAYS_INLINE id send_for_object(id receiver, SEL selector)
{
    return ((id(*)(id, SEL))send_entry())(receiver, selector);
}

static ALWAYS_INLINE id send_with_zone(id receiver, SEL selector)
{
    return ((id(*)(id, SEL, void *))send_entry())(receiver, selector, NULL);
}

static ALWAYS_INLINE bool send_for_bool(id receiver, SEL selector)
{
    return ((BOOL(*)(id, SEL))send_entry())(receiver, selector);
}

static ALWAYS_INLINE void send_for_nothing(id receiver, SEL selector)
{
    ((void (*)(id, SEL))send_entry())(receiver, selector);
}

#endif
