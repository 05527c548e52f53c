/* As `batch` with one size, but with `batched=1` each batch takes one call to a zone's
 * malloc_zone_batch_malloc and one to malloc_zone_batch_free. */
#include "table.h"

#include <malloc/malloc.h>

typedef struct {
    table_t *table;
    malloc_zone_t *zone;
    __typeof__(malloc_zone_batch_malloc) *allocate_all;
    __typeof__(malloc_zone_batch_free) *free_all;
} batcher_t;

static void *prepare(uint64_t seed)
{
    batcher_t *batcher = scratch_memory(sizeof *batcher);
    batcher->table = table_create(stream_of_one_size(seed), parameter("live", 256));
    if (parameter("batched", 0)) {
        __typeof__(malloc_create_zone) *create = preloaded_function("malloc_create_zone");
        batcher->zone = create(0, 0);
        batcher->allocate_all = preloaded_function("malloc_zone_batch_malloc");
        batcher->free_all = preloaded_function("malloc_zone_batch_free");
    }
    return batcher;
}

static inline void use_batch(batcher_t *batcher, bool batched)
{
    stream_t stream = batcher->table->stream;
    void **blocks = (void **)batcher->table->objects;
    unsigned live = (unsigned)batcher->table->live;
    size_t size = stream.smallest;
    if (batched && batcher->allocate_all(batcher->zone, size, blocks, live) != live)
        fail(EXIT_WRONG_RESULT, "malloc_zone_batch_malloc gave fewer than %u blocks", live);
    for (unsigned index = 0; index < live; index++) {
        if (!batched)
            blocks[index] = BLOCK_ALLOCATE(size, index);
        object_initialise(&stream, blocks[index], size, index);
    }
    for (unsigned index = 0; index < live; index++) {
        stream.checksum += *(object_t *)blocks[index];
        if (!batched)
            object_discard(blocks[index]);
    }
    if (batched)
        batcher->free_all(batcher->zone, blocks, live);
    batcher->table->stream = stream;
}

static uint64_t run(void *state, uint64_t operations)
{
    batcher_t *batcher = state;
    uint64_t done = 0;
    for (; done < operations; done += batcher->table->live) {
        if (batcher->zone)
            use_batch(batcher, true);
        else
            use_batch(batcher, false);
    }
    return done;
}

static uint64_t finish(void *state)
{
    return ((batcher_t *)state)->table->stream.checksum;
}

WORKLOAD(batch_calls, .prepare = prepare, .run = run, .finish = finish)
