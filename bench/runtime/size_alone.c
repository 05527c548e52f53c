/* The size of an instance and nothing else, for each class of a table in turn. The paths are inline
 * functions with no symbol to call, so this one file includes a private header of the runtime. */
#include "classes.h"
#include "creation.h"
#include "harness.h"
#include "instance_size.h"

#include <string.h>

enum path { PATH_NONE, PATH_MASK, PATH_ALIGN16, PATH_SLOW, PATH_SLOW_EXTRA, PATH_COUNT };
static const char *const path_names[PATH_COUNT] = {"none", "mask", "align16", "slow", "slow-extra"};

typedef struct {
    class_table_t table;
    enum path path;
    uint64_t checksum;
} state_t;

static enum path path_named(const char *name)
{
    for (enum path path = PATH_NONE; path < PATH_COUNT; path++)
        if (strcmp(name, path_names[path]) == 0)
            return path;
    fail(EXIT_CANNOT_RUN, "path is none, mask, align16, slow or slow-extra, not '%s'", name);
}

static void *prepare(uint64_t seed)
{
    state_t *state = scratch_memory(sizeof *state);
    state->path = path_named(text_parameter("path", "mask"));
    state->table = class_table_create(seed);
    if (state->table.count & (state->table.count - 1))
        fail(EXIT_CANNOT_RUN, "the number of classes must be a power of two");
    return state;
}

static ALWAYS_INLINE size_t size_by(enum path path, Class cls, size_t extra_bytes)
{
    switch (path) {
    case PATH_MASK:
        return instanceSize(cls, class_flags(cls), 0);
    case PATH_ALIGN16:
        return instanceSize(cls, class_flags(cls), extra_bytes);
    case PATH_SLOW:
        return slowInstanceSize(cls, 0);
    case PATH_SLOW_EXTRA:
        return slowInstanceSize(cls, extra_bytes);
    default:
        return (size_t)cls;
    }
}

static ALWAYS_INLINE uint64_t sum_sizes(state_t *state, uint64_t operations, enum path path)
{
    Class *classes = state->table.classes;
    uint64_t last = state->table.count - 1, sum = 0;
    size_t extra_bytes = creation.extra_bytes;
    for (uint64_t serial = 0; serial < operations; serial++) {
        /* No part of the sum may be worked out once for the whole loop, or several at a time. */
        __asm__ volatile("" : "+r"(extra_bytes) : : "memory");
        sum += size_by(path, classes[serial & last], extra_bytes);
    }
    state->checksum += sum;
    return operations;
}

static uint64_t run(void *state, uint64_t operations)
{
    switch (((state_t *)state)->path) {
    case PATH_MASK:
        return sum_sizes(state, operations, PATH_MASK);
    case PATH_ALIGN16:
        return sum_sizes(state, operations, PATH_ALIGN16);
    case PATH_SLOW:
        return sum_sizes(state, operations, PATH_SLOW);
    case PATH_SLOW_EXTRA:
        return sum_sizes(state, operations, PATH_SLOW_EXTRA);
    default:
        return sum_sizes(state, operations, PATH_NONE);
    }
}

static uint64_t finish(void *state)
{
    return ((state_t *)state)->checksum;
}

WORKLOAD(size_alone, .prepare = prepare, .run = run, .finish = finish)
