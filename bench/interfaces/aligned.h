/* posix_memalign and free, with the parameter `alignment`. */
#include "harness.h"

#include <stdlib.h>

static size_t block_alignment;

static inline void *aligned_block(size_t size)
{
    void *block;
    return posix_memalign(&block, block_alignment, size) == 0 ? block : NULL;
}

#define BLOCKS_ARE_ZEROED false
#define BLOCKS_START() (block_alignment = parameter("alignment", 64))
#define BLOCK_ALLOCATE(size, serial) aligned_block(size)
#define BLOCK_RELEASE(block, size) free(block)
