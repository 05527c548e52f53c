/* What a send does when the method cache has no answer. */
#ifndef ZONEOBJC_DISPATCH_H
#define ZONEOBJC_DISPATCH_H

#include <objc/objc.h>

/* Before the first send. */
void dispatch_start(void);

/* Called by the assembly, with the class at which the search starts. Never returns NULL. */
IMP dispatch_cache_miss(id receiver, SEL selector, Class cls);

_Noreturn void dispatch_unrecognized(id receiver, SEL selector);

#endif
