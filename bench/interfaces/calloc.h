/* calloc and free. */
#include <stdlib.h>

#define BLOCKS_ARE_ZEROED true
#define BLOCK_ALLOCATE(size, serial) calloc(1, size)
#define BLOCK_RELEASE(block, size) free(block)
