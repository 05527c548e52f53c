/* +initialize: once for each class, superclass first, before any other message. */
#ifndef ZONEOBJC_INITIALIZE_H
#define ZONEOBJC_INITIALIZE_H

#include "class.h"

void class_initialize_slow(Class cls);

/* Takes a class or its metaclass; the caller holds no lock. On return the class is initialized,
 * unless its +initialize is running in this thread or in one that is waiting for this thread. */
static ALWAYS_INLINE void class_initialize(Class cls)
{
    if (slowpath(!(class_flags(cls) & CLASS_INITIALIZED)))
        class_initialize_slow(cls->data->nonmeta);
}

/* In a forked child, with the runtime lock held. */
void initialize_forget_other_threads(void);

#endif
