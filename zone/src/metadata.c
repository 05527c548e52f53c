#include "metadata.h"

#include "arithmetic.h"
#include "compiler.h"
#include "mapping.h"

_Alignas(CACHE_LINE) struct lock supply_lock;

static char *unused;
static size_t unused_size;

static void *new_record(size_t size)
{
    if (size > unused_size) {
        char *chunk = mapping_create_sparse(2 * (size_t)METADATA_SHADOW_DISTANCE);
        if (!chunk)
            return NULL;
        unused = chunk;
        unused_size = METADATA_SHADOW_DISTANCE;
    }
    void *record = unused;
    unused += size;
    unused_size -= size;
    return record;
}

void *pool_take(struct pool *pool, size_t size)
{
    void **record = pool->first_free;
    if (!record)
        return new_record(round_up(size, CACHE_LINE));
    pool->first_free = *record;
    __builtin_prefetch(*record, 1);
    return record;
}

void pool_give(struct pool *pool, void *record)
{
    *(void **)record = pool->first_free;
    pool->first_free = record;
}
