/* A new process makes objects of mixed sizes and keeps them all, so its page faults are timed. */
#include "table.h"

static void *prepare(uint64_t seed)
{
    return table_create(stream_of_mixed_sizes(seed), parameter("operations", 1000000));
}

static uint64_t run(void *state, uint64_t operations)
{
    table_t *table = state;
    table->live = operations;
    table_fill(table);
    return operations;
}

WORKLOAD(first_touch, .cold = true, .prepare = prepare, .run = run, .finish = table_drain)
