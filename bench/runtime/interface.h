/* Runs the allocator workloads on instances. A block is an instance's ivars, after its isa. */
#include "creation.h"

/* A class for each number of words of ivars. */
extern Class *classes_by_ivar_words;
void classes_by_ivar_words_start(void);

#define BLOCKS_START classes_by_ivar_words_start
#define BLOCK_ALLOCATE(size, serial)                                                               \
    ((void)(serial), instance_create(classes_by_ivar_words[(size) / 8]) + 1)
#define BLOCK_RELEASE(block, size) creation.destroy((id)(block)-1)
#define BLOCKS_ARE_ZEROED true
