/* malloc_zone_log for built-in zones. It swaps entries of the function table, so a zone that is not
 * being logged pays nothing. */
#ifndef ZONE_TRACE_H
#define ZONE_TRACE_H

#include <malloc/malloc.h>

/* NULL logs nothing, and (void *)-1 everything. */
void trace_address(malloc_zone_t *table, void *address);

#endif
