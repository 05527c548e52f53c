/* malloc then memset, which in glibc 2.36 uses the thread cache that calloc bypasses. */
#include <stdlib.h>
#include <string.h>

#define BLOCKS_ARE_ZEROED true
#define BLOCK_ALLOCATE(size, serial) memset(malloc(size), 0, size)
#define BLOCK_RELEASE(block, size) free(block)
