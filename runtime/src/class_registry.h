/* Classes by name. These need the runtime lock. */
#ifndef ZONEOBJC_CLASS_REGISTRY_H
#define ZONEOBJC_CLASS_REGISTRY_H

#include <objc/objc.h>

/* A class that is still under construction holds its name, though objc_getClass hides it. */
Class class_registry_find(const char *name);

/* If the name is taken, says so on standard error and keeps the first class. */
void class_registry_add(Class cls);
void class_registry_remove(Class cls);

#endif
