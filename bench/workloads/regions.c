/* `regions` regions are created, filled in turn with `live` objects in all, and disposed of. The
 * parameter `method` says what a region is.
 *
 * Zones and mimalloc's heaps are looked up in the preloaded allocator. So both are called the same
 * way, and neither library is loaded beside the allocators that are measured without it. */
#include "table.h"

#include <string.h>

/* The names of a library's functions. Without `create`, a region is the process's own heap. */
typedef struct {
    const char *name;
    const char *create;
    const char *allocate;
    const char *dispose;
    bool frees_each;
    bool is_reused;
} method_t;

static const method_t methods[] = {
    {"calloc", NULL, NULL, NULL, true, false},
    {"zone", "malloc_create_zone", "malloc_zone_calloc", "malloc_destroy_zone", false, false},
    {"zone-reset", "malloc_create_zone", "malloc_zone_calloc", "zonealloc_reset", false, true},
    {"zone-free", "malloc_create_zone", "malloc_zone_calloc", "malloc_destroy_zone", true, false},
    {"mimalloc-heap", "mi_heap_new", "mi_heap_calloc", "mi_heap_destroy", false, false},
};

typedef struct {
    /* mi_heap_new takes no arguments; both calling conventions let it ignore these. */
    void *(*create)(size_t start_size, unsigned flags);
    void *(*allocate)(void *region, size_t count, size_t size);
    void (*dispose)(void *region);
    bool frees_each;
    bool is_reused;
    uint64_t region_count;
    void **regions;
    uint64_t live;
    table_t *table;
} arena_t;

static const method_t *find_method(const char *name)
{
    for (size_t index = 0; index < sizeof methods / sizeof *methods; index++)
        if (strcmp(methods[index].name, name) == 0)
            return &methods[index];
    fail(EXIT_CANNOT_RUN, "there is no method %s", name);
}

static void *prepare(uint64_t seed)
{
    const method_t *method = find_method(text_parameter("method", "calloc"));
    arena_t *arena = scratch_memory(sizeof *arena);
    if (method->create) {
        arena->create = preloaded_function(method->create);
        arena->allocate = preloaded_function(method->allocate);
        arena->dispose = preloaded_function(method->dispose);
    }
    arena->frees_each = method->frees_each;
    arena->is_reused = method->is_reused;
    arena->region_count = parameter("regions", 1);
    arena->regions = scratch_memory(arena->region_count * sizeof *arena->regions);
    arena->live = parameter("live", 10000);
    /* Only a program that frees each object has to keep their addresses. */
    arena->table = table_create(stream_of_mixed_sizes(seed), method->frees_each ? arena->live : 1);
    return arena;
}

static inline void fill(const arena_t *arena, bool in_regions, bool frees_each)
{
    stream_t stream = arena->table->stream;
    object_t **objects = arena->table->objects;
    for (uint64_t serial = 0, turn = 0; serial < arena->live; serial++) {
        size_t size = next_size(&stream);
        void *block = in_regions ? arena->allocate(arena->regions[turn], 1, size)
                                 : BLOCK_ALLOCATE(size, serial);
        object_initialise(&stream, block, size, serial);
        if (frees_each)
            objects[serial] = block;
        turn = turn + 1 == arena->region_count ? 0 : turn + 1;
    }
    arena->table->stream = stream;
    for (uint64_t serial = 0; frees_each && serial < arena->live; serial++)
        object_discard(objects[serial]);
}

static void use_regions(arena_t *arena)
{
    for (uint64_t turn = 0; turn < arena->region_count; turn++)
        if (!arena->is_reused || !arena->regions[turn])
            arena->regions[turn] = arena->create(0, 0);
    if (arena->frees_each)
        fill(arena, true, true);
    else
        fill(arena, true, false);
    for (uint64_t turn = 0; turn < arena->region_count; turn++)
        arena->dispose(arena->regions[turn]);
}

static uint64_t run(void *state, uint64_t operations)
{
    arena_t *arena = state;
    uint64_t done = 0;
    for (; done < operations; done += arena->live) {
        if (arena->create)
            use_regions(arena);
        else
            fill(arena, false, true);
    }
    return done;
}

static uint64_t finish(void *state)
{
    return ((arena_t *)state)->table->stream.checksum;
}

WORKLOAD(regions, .prepare = prepare, .run = run, .finish = finish)
