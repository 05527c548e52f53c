/* The introspection table of the built-in zones. */
#ifndef ZONE_INTROSPECTION_H
#define ZONE_INTROSPECTION_H

#include <malloc/malloc.h>

extern malloc_introspection_t builtin_introspection;

#endif
