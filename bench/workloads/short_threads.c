/* Threads run one after another. Each frees the few objects that the last one left, makes and frees
 * a batch of `live`, leaves a few of its own and exits. An operation is a whole thread. */
#include "table.h"

#include <pthread.h>

enum { LEFT_BEHIND = 16 };

typedef struct {
    table_t *batch;
    table_t *legacy;
} relay_t;

static void *prepare(uint64_t seed)
{
    relay_t *relay = scratch_memory(sizeof *relay);
    relay->batch = table_create(stream_of_mixed_sizes(seed), parameter("live", 512));
    relay->legacy = table_fill(table_create(stream_of_mixed_sizes(~seed), LEFT_BEHIND));
    return relay;
}

static void *live_briefly(void *state)
{
    relay_t *relay = state;
    table_drain(relay->legacy);
    table_fill(relay->batch);
    table_fill(relay->legacy);
    table_drain(relay->batch);
    return NULL;
}

static uint64_t run(void *state, uint64_t operations)
{
    for (uint64_t done = 0; done < operations; done++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, live_briefly, state) != 0)
            fail(EXIT_CANNOT_RUN, "cannot start a thread");
        pthread_join(thread, NULL);
    }
    return operations;
}

static uint64_t finish(void *state)
{
    relay_t *relay = state;
    return relay->batch->stream.checksum + table_drain(relay->legacy);
}

WORKLOAD(short_threads, .prepare = prepare, .run = run, .finish = finish)
