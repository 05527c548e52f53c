/* The part of the allocation path that has no public name. */
#ifndef ZONEOBJC_ALLOC_H
#define ZONEOBJC_ALLOC_H

#include <objc/objc.h>

/* +new, without the look for an override. */
id root_new(Class cls);

#endif
