/* The harness names the allocator behind the process's calloc. zoneobjc may call another. */
#ifndef BENCH_ORIGIN_H
#define BENCH_ORIGIN_H

#include "harness.h"

#include <malloc/malloc.h>
#include <objc/zoneobjc.h>
#include <stdlib.h>

/* Ends the process unless the object is in `zone`, or for NULL, where calloc puts its blocks. */
static inline void origin_prove(const void *object, const malloc_zone_t *zone)
{
    void *block = calloc(1, 16);
    if (malloc_zone_from_ptr(object) != (zone ? zone : malloc_zone_from_ptr(block)))
        fail(EXIT_CANNOT_RUN, "objects do not come from %s: the runtime has -Dallocator=%s",
             zone ? "their zone" : "the preloaded allocator", zoneobjc_allocator_name());
    free(block);
}

#endif
