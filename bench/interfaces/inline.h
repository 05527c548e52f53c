/* zonealloc's fast path compiled into the caller, and the drop-in's free. */
#include <stdlib.h>
#include <zonealloc_inline.h>

#define BLOCKS_ARE_ZEROED true
#define BLOCK_ALLOCATE(size, serial) zonealloc_calloc_inline(size)
#define BLOCK_RELEASE(block, size) free(block)
