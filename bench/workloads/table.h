/* A table of `live` objects: the state that most workloads share. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "object.h"

typedef struct {
    stream_t stream;
    uint64_t live;
    object_t **objects;
} table_t;

static inline table_t *table_create(stream_t stream, uint64_t live)
{
    table_t *table = scratch_memory(sizeof *table);
    *table = (table_t){stream, live, scratch_memory(live * sizeof(object_t *))};
    return table;
}

static inline table_t *table_fill(table_t *table)
{
    stream_t stream = table->stream;
    object_t **objects = table->objects;
    for (uint64_t index = 0, live = table->live; index < live; index++)
        objects[index] = object_create(&stream, index);
    table->stream = stream;
    return table;
}

/* Consumes every object, oldest slot first, and returns the checksum so far. */
static inline uint64_t table_drain(void *state)
{
    table_t *table = state;
    stream_t stream = table->stream;
    object_t **objects = table->objects;
    for (uint64_t index = 0, live = table->live; index < live; index++)
        object_consume(&stream, objects[index]);
    table->stream = stream;
    return stream.checksum;
}

#endif
