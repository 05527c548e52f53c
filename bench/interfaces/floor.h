/* An allocator that does nothing, called across a library boundary like the real ones. What is
 * left is the cost of the workload itself. Every block is the same one, so checksums differ. */
#include <stddef.h>

void *floor_calloc(size_t count, size_t size);
void floor_free(void *block);

/* They are not, but the loop must do the same reading as for calloc. */
#define BLOCKS_ARE_ZEROED true
#define BLOCK_ALLOCATE(size, serial) floor_calloc(1, size)
#define BLOCK_RELEASE(block, size) floor_free(block)
