/* Turning compiled classes and categories into working ones. These need the runtime lock. */
#ifndef ZONEOBJC_REALIZE_H
#define ZONEOBJC_REALIZE_H

#include "compiled.h"

/* Realizes the class, its metaclass and its superclasses, unless that is done already. */
void class_realize(Class cls);

void category_attach(const struct compiled_category *category);

#endif
