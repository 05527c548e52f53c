/* Random replacement among `live` objects, with the clock read around every allocation. The
 * percentiles include one reading of the clock, which the do-nothing allocator shows alone. */
#include "table.h"

#include <stdio.h>
#include <string.h>

/* A call that takes longer is counted as this long. */
enum { LONGEST_NANOSECONDS = 32767 };

typedef struct {
    table_t *table;
    uint64_t calls;
    uint32_t calls_taking[LONGEST_NANOSECONDS + 1];
} histogram_t;

static void *prepare(uint64_t seed)
{
    histogram_t *histogram = scratch_memory(sizeof *histogram);
    histogram->table = table_create(stream_of_mixed_sizes(seed), parameter("live", 2048));
    table_fill(histogram->table);
    return histogram;
}

static uint64_t run(void *state, uint64_t operations)
{
    histogram_t *histogram = state;
    table_t *table = histogram->table;
    /* Forgets the warm-up. */
    memset(histogram->calls_taking, 0, sizeof histogram->calls_taking);
    for (uint64_t serial = 0; serial < operations; serial++) {
        object_t **slot = &table->objects[random_below(&table->stream.random, table->live)];
        object_consume(&table->stream, *slot);
        size_t size = next_size(&table->stream);
        uint64_t start = clock_nanoseconds();
        void *block = BLOCK_ALLOCATE(size, serial);
        uint64_t taken = clock_nanoseconds() - start;
        histogram->calls_taking[taken < LONGEST_NANOSECONDS ? taken : LONGEST_NANOSECONDS]++;
        *slot = object_initialise(&table->stream, block, size, serial);
    }
    histogram->calls = operations;
    return operations;
}

static unsigned percentile(const histogram_t *histogram, unsigned thousandths)
{
    unsigned nanoseconds = 0;
    uint64_t calls = histogram->calls_taking[0];
    while (calls * 1000 < histogram->calls * thousandths)
        calls += histogram->calls_taking[++nanoseconds];
    return nanoseconds;
}

static uint64_t finish(void *state)
{
    histogram_t *histogram = state;
    printf("p50_ns %u\np99_ns %u\np999_ns %u\n", percentile(histogram, 500),
           percentile(histogram, 990), percentile(histogram, 999));
    return table_drain(histogram->table);
}

WORKLOAD(latency, .prepare = prepare, .run = run, .finish = finish)
