#include "audit.h"

#include "harness.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCKS = 256, PASSES = 3, LARGE_EVERY = 64 };

static size_t size_of(unsigned block)
{
    return block % LARGE_EVERY == 0 ? (size_t)4096 << (2 * block / LARGE_EVERY) : 8 + block;
}

static unsigned char pattern_of(unsigned block)
{
    return (unsigned char)(1 + block % 255);
}

static bool is_filled_with(const unsigned char *bytes, size_t size, unsigned char value)
{
    return bytes[0] == value && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static unsigned char *take_and_dirty(unsigned block)
{
    size_t size = size_of(block);
    unsigned char *bytes = calloc(1, size);
    if (!bytes)
        fail(EXIT_WRONG_RESULT, "calloc refused %zu bytes", size);
    if ((uintptr_t)bytes % sizeof(void *) != 0)
        fail(EXIT_WRONG_RESULT, "calloc returned a misaligned block of %zu bytes", size);
    if (!is_filled_with(bytes, size, 0))
        fail(EXIT_WRONG_RESULT, "calloc returned dirty memory in a block of %zu bytes", size);
    return memset(bytes, pattern_of(block), size);
}

void audit_allocator(void)
{
    unsigned char *blocks[BLOCKS];
    for (unsigned pass = 0; pass < PASSES; pass++) {
        for (unsigned block = 0; block < BLOCKS; block++)
            blocks[block] = take_and_dirty(block);
        for (unsigned block = 0; block < BLOCKS; block++) {
            if (!is_filled_with(blocks[block], size_of(block), pattern_of(block)))
                fail(EXIT_WRONG_RESULT, "a live block of %zu bytes changed", size_of(block));
            free(blocks[block]);
        }
    }
}
