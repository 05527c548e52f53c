/* Random replacement among `live` blocks of any size, with every page of each block written. */
#include "table.h"

enum { PAGE_WORDS = 4096 / sizeof(object_t) };

static uint64_t run(void *state, uint64_t operations)
{
    table_t *table = state;
    stream_t stream = table->stream;
    for (uint64_t serial = 0; serial < operations; serial++) {
        object_t **slot = &table->objects[random_below(&stream.random, table->live)];
        object_consume(&stream, *slot);
        size_t size = next_size(&stream);
        object_t *words = BLOCK_ALLOCATE(size, serial);
        /* Short of the last word, which must still be zero when object_initialise reads it. */
        for (size_t word = PAGE_WORDS; word < size / sizeof *words - 1; word += PAGE_WORDS)
            words[word] = serial;
        *slot = object_initialise(&stream, words, size, serial);
    }
    table->stream = stream;
    return operations;
}

static void *prepare(uint64_t seed)
{
    return table_fill(table_create(stream_of_mixed_sizes(seed), parameter("live", 256)));
}

WORKLOAD(buffers, .prepare = prepare, .run = run, .finish = table_drain)
