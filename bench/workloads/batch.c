/* `live` objects of mixed sizes are made, then read and freed in the same order. */
#include "table.h"

static void *prepare(uint64_t seed)
{
    return table_create(stream_of_mixed_sizes(seed), parameter("live", 1024));
}

static uint64_t run(void *state, uint64_t operations)
{
    table_t *table = state;
    uint64_t done = 0;
    for (; done < operations; done += table->live)
        table_drain(table_fill(table));
    return done;
}

static uint64_t finish(void *state)
{
    return ((table_t *)state)->stream.checksum;
}

WORKLOAD(batch, .prepare = prepare, .run = run, .finish = finish)
