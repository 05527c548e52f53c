/* Among `live` objects, one chosen at random is freed and another of a new size takes its place.
 * `replace` frees it unseen, as a cache evicts; `replace_read` reads it first, as a destructor
 * does. */
#include "table.h"

static inline uint64_t replace(table_t *table, uint64_t operations, bool read)
{
    stream_t stream = table->stream;
    object_t **objects = table->objects;
    for (uint64_t serial = 0, live = table->live; serial < operations; serial++) {
        object_t **slot = &objects[random_below(&stream.random, live)];
        if (read)
            object_consume(&stream, *slot);
        else
            object_discard(*slot);
        *slot = object_create(&stream, serial);
    }
    table->stream = stream;
    return operations;
}

static uint64_t run_unseen(void *state, uint64_t operations)
{
    return replace(state, operations, false);
}

static uint64_t run_read(void *state, uint64_t operations)
{
    return replace(state, operations, true);
}

static void *prepare(uint64_t seed)
{
    table_t *table = table_fill(table_create(stream_of_mixed_sizes(seed), parameter("live", 2048)));
    /* A heap that was filled in order is tidier than one in use, so most of it is replaced once. */
    run_unseen(table, table->live);
    return table;
}

WORKLOAD(replace, .prepare = prepare, .run = run_unseen, .finish = table_drain)
WORKLOAD(replace_read, .prepare = prepare, .run = run_read, .finish = table_drain)
