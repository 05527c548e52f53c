#include "neighbour_library.h"

#include "probe.h"

#include <stdlib.h>

static void *held;

void allocate_each_tier(void)
{
    for (size_t size = 16; size <= (size_t)64 << 20; size *= 4) {
        char *block = malloc(size);
        require(block != NULL);
        block[0] = 1;
        free(block);
    }
}

void *block_from_constructor(void)
{
    return held;
}

__attribute__((constructor)) static void start(void)
{
    held = malloc(100);
    allocate_each_tier();
}

__attribute__((destructor)) static void finish(void)
{
    free(held);
    allocate_each_tier();
    puts("library destructor");
}
