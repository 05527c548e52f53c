/* Resident memory through a program's phases: it fills the heap with small objects, frees most of
 * them, moves on to larger ones, frees everything and then idles, allocating only a little.
 * An operation is one tick of a fixed timetable, so that every allocator's curve lines up. */
#include "table.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

enum {
    TICK_NANOSECONDS = 50000000,
    TICKS_PER_PHASE = 6,
    SMALL_OBJECTS = 480000,
    LARGE_OBJECTS = 24000,
    IDLE_OBJECTS = 256,
    SURVIVOR_ONE_IN = 10,
};

typedef struct {
    table_t *small;
    table_t *large;
    table_t *idle;
} heap_t;

/* Where the part of a table starts that one tick of a phase deals with. */
static uint64_t share_start(const table_t *table, uint64_t tick)
{
    return table->live * tick / TICKS_PER_PHASE;
}

static void fill_share(table_t *table, uint64_t tick)
{
    for (uint64_t index = share_start(table, tick); index < share_start(table, tick + 1); index++)
        table->objects[index] = object_create(&table->stream, index);
}

static void free_share(table_t *table, uint64_t tick, bool leave_survivors)
{
    for (uint64_t index = share_start(table, tick); index < share_start(table, tick + 1); index++) {
        if (table->objects[index] && !(leave_survivors && index % SURVIVOR_ONE_IN == 0)) {
            object_consume(&table->stream, table->objects[index]);
            table->objects[index] = NULL;
        }
    }
}

/* Returns the name of the phase. */
static const char *do_tick(heap_t *heap, uint64_t tick)
{
    uint64_t within_phase = tick % TICKS_PER_PHASE;
    switch (tick / TICKS_PER_PHASE) {
    case 0:
        fill_share(heap->small, within_phase);
        return "small objects";
    case 1:
        free_share(heap->small, within_phase, true);
        return "90% freed";
    case 2:
        fill_share(heap->large, within_phase);
        return "larger objects";
    case 3:
        free_share(heap->small, within_phase, false);
        free_share(heap->large, within_phase, false);
        return "all freed";
    default:
        table_drain(table_fill(heap->idle));
        return "idle";
    }
}

static void *prepare(uint64_t seed)
{
    heap_t *heap = scratch_memory(sizeof *heap);
    heap->small = table_create(stream_between(seed, 16, 256), SMALL_OBJECTS);
    heap->large = table_create(stream_between(seed, 1024, 4096), LARGE_OBJECTS);
    heap->idle = table_create(stream_between(seed, 16, 256), IDLE_OBJECTS);
    return heap;
}

static uint64_t run(void *state, uint64_t operations)
{
    uint64_t start = clock_nanoseconds();
    for (uint64_t tick = 0; tick < operations; tick++) {
        const char *phase = do_tick(state, tick);
        uint64_t due = start + (tick + 1) * TICK_NANOSECONDS;
        struct timespec wake = {(time_t)(due / 1000000000), (long)(due % 1000000000)};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, NULL);
        printf("memory_point %.3f %" PRIu64 " %s\n", (double)(clock_nanoseconds() - start) / 1e9,
               memory_figure("/proc/self/status", "VmRSS:"), phase);
    }
    return operations;
}

static uint64_t finish(void *state)
{
    heap_t *heap = state;
    return heap->small->stream.checksum + heap->large->stream.checksum +
           heap->idle->stream.checksum;
}

WORKLOAD(phases, .cold = true, .prepare = prepare, .run = run, .finish = finish)
