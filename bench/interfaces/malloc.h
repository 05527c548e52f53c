/* malloc and free. */
#include <stdlib.h>

#define BLOCKS_ARE_ZEROED false
#define BLOCK_ALLOCATE(size, serial) malloc(size)
#define BLOCK_RELEASE(block, size) free(block)
