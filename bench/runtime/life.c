/* An instance of a class picked at random from a table is made, used and destroyed. */
#include "classes.h"
#include "creation.h"
#include "harness.h"

typedef struct {
    class_table_t table;
    uint64_t random;
    uint64_t checksum;
} state_t;

static void *prepare(uint64_t seed)
{
    state_t *state = scratch_memory(sizeof *state);
    *state = (state_t){.table = class_table_create(seed), .random = seed};
    return state;
}

static uint64_t run(void *shared, uint64_t operations)
{
    state_t state = *(state_t *)shared;
    for (uint64_t left = operations; left > 0; left--) {
        id object =
            instance_create(state.table.classes[random_below(&state.random, state.table.count)]);
        state.checksum += instance_stamp(object, left);
        creation.destroy(object);
    }
    *(state_t *)shared = state;
    return operations;
}

static uint64_t finish(void *state)
{
    return ((state_t *)state)->checksum + ((state_t *)state)->random;
}

WORKLOAD(life, .prepare = prepare, .run = run, .finish = finish)
