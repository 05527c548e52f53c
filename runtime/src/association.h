/* Associated objects. */
#ifndef ZONEOBJC_ASSOCIATION_H
#define ZONEOBJC_ASSOCIATION_H

#include "list.h"
#include "table.h"

#include <objc/objc.h>

/* Detaches all of an object's associations. NULL if it had none. */
struct table *associations_take(id object);

/* Releases the values that were retained, and frees the table. Values for which `is_spared`, if it
 * is given, returns true are left as they are. */
void associations_release(struct table *associations, bool (*is_spared)(id value, void *context),
                          void *context);

/* Appends a resident's record for every object in the process that has associations. */
void associations_list_all(struct pointer_list *records);

#endif
