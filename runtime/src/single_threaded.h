/* A process that has never started a thread needs no atomic instructions. */
#ifndef ZONEOBJC_SINGLE_THREADED_H
#define ZONEOBJC_SINGLE_THREADED_H

#include "hints.h"

#include <stdbool.h>
#include <sys/single_threaded.h>

/* When true, no other thread exists, and only this one can start one. pthread_create then orders
 * all that was done before it. */
static ALWAYS_INLINE bool process_is_single_threaded(void)
{
    return __libc_single_threaded;
}

#endif
