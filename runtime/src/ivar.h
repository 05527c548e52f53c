/* Instance variables, and which of them ARC manages. */
#ifndef ZONEOBJC_IVAR_H
#define ZONEOBJC_IVAR_H

#include <objc/runtime.h>

/* Needs the runtime lock. */
Ivar ivar_find_own(Class cls, const char *name);

/* Makes the managed ivars of a byte-for-byte copy into references of its own. */
void ivars_fix_copy(id copy, id original);

#endif
