/* An object of one size is made, used and freed, again and again. */
#include "object.h"

static void *prepare(uint64_t seed)
{
    stream_t *stream = scratch_memory(sizeof *stream);
    *stream = stream_of_one_size(seed);
    return stream;
}

static uint64_t run(void *state, uint64_t operations)
{
    stream_t stream = *(stream_t *)state;
    for (uint64_t serial = 0; serial < operations; serial++)
        object_consume(&stream, object_of_size(&stream, stream.smallest, serial));
    *(stream_t *)state = stream;
    return operations;
}

static uint64_t finish(void *state)
{
    return ((stream_t *)state)->checksum;
}

WORKLOAD(pair, .prepare = prepare, .run = run, .finish = finish)
