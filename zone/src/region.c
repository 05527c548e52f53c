#include "region.h"

#include "bitmap.h"
#include "kernel.h"
#include "mapping.h"
#include "metadata.h"

#include <sys/mman.h>

atomic_size_t warm_unit_count;

static struct pool region_pool;

/* supply_lock orders the writers, so this needs no read-modify-write. */
static void add_warm_units(size_t change)
{
    size_t count = atomic_load_explicit(&warm_unit_count, memory_order_relaxed);
    atomic_store_explicit(&warm_unit_count, count + change, memory_order_relaxed);
}

struct region *region_create(size_t unit_count)
{
    size_t size = unit_count * UNIT_SIZE;
    struct region *region = pool_take(&region_pool, sizeof *region);
    if (!region)
        return NULL;
    char *start = mapping_create_aligned(size, CHUNK_UNITS * UNIT_SIZE);
    if (!start || !page_map_cover(start, size)) {
        if (start)
            mapping_destroy(start, size);
        region_destroy(region);
        return NULL;
    }
    kernel_advise(start, size, MADV_NOHUGEPAGE);
    *region =
        (struct region){.biased_start = (uintptr_t)start - ADDRESS_BIAS, .unit_count = unit_count};
    run_give((struct run){region, 0, unit_count}, RUN_PURGED);
    return region;
}

void region_destroy(struct region *region)
{
    pool_give(&region_pool, region);
}

bool region_find(struct run *run, struct unit_set *set, size_t alignment)
{
    if (run->length > set->longest_run)
        return false;
    run->first = bitmap_find_run(set->bits, run->region->unit_count, run->length, alignment);
    if (run->first < run->region->unit_count)
        return true;
    set->longest_run = smaller(set->longest_run, run->length + alignment - 2);
    return false;
}

bool run_is_free(struct run run)
{
    size_t end = run.first + run.length;
    return end <= run.region->unit_count &&
           bitmap_find(run.region->free.bits, run.first, end, false) == end;
}

bool run_is_taken(struct run run)
{
    size_t end = run.first + run.length;
    return bitmap_find(run.region->free.bits, run.first, end, true) == end;
}

size_t run_take(struct run run)
{
    size_t end = run.first + run.length;
    bitmap_fill(run.region->free.bits, run.first, end, false);
    bitmap_fill(run.region->idle, run.first, end, false);
    size_t warm = bitmap_fill(run.region->warm.bits, run.first, end, false);
    add_warm_units(-warm);
    return warm;
}

static void add_to_set(struct unit_set *set, struct run run)
{
    bitmap_fill(set->bits, run.first, run.first + run.length, true);
    set->longest_run = run.region->unit_count;
}

void run_give(struct run run, enum run_condition condition)
{
    add_to_set(&run.region->free, run);
    if (condition == RUN_UNCHANGED)
        return;
    bitmap_fill(run.region->written, run.first, run.first + run.length, condition == RUN_USED);
    if (condition == RUN_USED) {
        add_to_set(&run.region->warm, run);
        add_warm_units(run.length);
    }
}

size_t run_dirty_size(struct run run)
{
    size_t extent = bitmap_set_extent(run.region->written, run.first, run.first + run.length);
    return (extent - run.first) * UNIT_SIZE;
}

void run_set_huge(struct run run, bool huge)
{
    size_t first = run.first / CHUNK_UNITS;
    size_t end = (run.first + run.length + CHUNK_UNITS - 1) / CHUNK_UNITS;
    struct run chunks = {run.region, first * CHUNK_UNITS, (end - first) * CHUNK_UNITS};
    if (bitmap_fill(run.region->huge_chunks, first, end, huge) > 0)
        kernel_advise(run_start(chunks), chunks.length * UNIT_SIZE,
                      huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

bool region_verify(const struct region *region, size_t *warm_count)
{
    for (size_t word = 0; word < REGION_WORDS; word++) {
        uint64_t warm = region->warm.bits[word];
        if (region->idle[word] & ~warm || warm & ~region->free.bits[word])
            return false;
        *warm_count += count_bits(warm);
    }
    return bitmap_set_extent(region->free.bits, 0, REGION_UNITS_MAX) <= region->unit_count;
}
