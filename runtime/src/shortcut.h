/* The CLASS_DEFAULT_ flags, which let the runtime do a method's work without sending it. A flag is
 * set while each selector of its group leads to the code that NSObject started with.
 * All of these need the runtime lock. */
#ifndef ZONEOBJC_SHORTCUT_H
#define ZONEOBJC_SHORTCUT_H

#include <objc/objc.h>

/* Notes NSObject's methods, before anything can have changed them. */
void shortcuts_start(Class nsobject);

bool shortcuts_depend_on(SEL selector);

/* Recomputes the flags of a class that has finished +initialize, and those of its metaclass. */
void shortcuts_refresh(Class cls);

#endif
