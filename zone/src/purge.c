#include "purge.h"

#include "arena.h"
#include "bitmap.h"
#include "kernel.h"
#include "metadata.h"

#include <string.h>
#include <sys/mman.h>

enum {
    BASE_ALLOWANCE = 80 * MIB / UNIT_SIZE,
    /* So little is not worth ageing out: a quiet program would only fault it in again. */
    KEPT_UNITS = 512 * KIB / UNIT_SIZE,
    /* Bounds how long one call keeps the kernel's lock on the address space. */
    PURGE_UNITS_MAX = 16 * MIB / UNIT_SIZE
};

struct lock purge_lock;

/* The highest run of set bits, cut to its top `limit` units. */
static struct run last_run(struct region *region, const uint64_t *bits, size_t limit)
{
    size_t end = bitmap_set_extent(bits, 0, region->unit_count);
    size_t first = end;
    while (first > 0 && end - first < limit && bitmap_find(bits, first - 1, first, true) < first)
        first--;
    return (struct run){region, first, end - first};
}

/* Drops supply_lock meanwhile. Locked memory cannot be purged; it stays written, but stops counting
 * as warm so that it is not tried again. */
static bool purge_run(struct run run)
{
    run_take(run);
    /* Or khugepaged would fill the hole again. */
    run_set_huge(run, false);
    lock_release(&supply_lock);
    bool purged = kernel_advise(run_start(run), run.length * UNIT_SIZE, MADV_DONTNEED);
    lock_acquire(&supply_lock);
    run_give(run, purged ? RUN_PURGED : RUN_UNCHANGED);
    return purged;
}

/* Works from the top down, since the arena allocates from the bottom up. Needs both locks; regions
 * are removed only under purge_lock. */
static size_t purge_units(size_t goal, bool only_idle)
{
    size_t purged = 0;
    for (struct link *link = arena.regions; link && purged < goal;) {
        link = link->previous;
        struct region *region = CONTAINER_OF(link, struct region, link);
        const uint64_t *bits = only_idle ? region->idle : region->warm.bits;
        while (purged < goal) {
            struct run run = last_run(region, bits, smaller(goal - purged, PURGE_UNITS_MAX));
            if (run.length == 0)
                break;
            if (purge_run(run))
                purged += run.length;
        }
        if (link == arena.regions)
            break;
    }
    return purged;
}

static void lock_both(void)
{
    lock_acquire(&purge_lock);
    lock_acquire(&supply_lock);
}

static void unlock_both(void)
{
    lock_release(&supply_lock);
    lock_release(&purge_lock);
}

/* A thread that is only passing by leaves the work to the one that is at it. */
static bool try_lock_both(void)
{
    if (!lock_try_acquire(&purge_lock))
        return false;
    lock_acquire(&supply_lock);
    return true;
}

size_t purge_bytes(size_t goal)
{
    lock_both();
    arena_drop_huge_reserve();
    size_t goal_units = goal / UNIT_SIZE + (goal % UNIT_SIZE != 0);
    size_t purged = purge_units(smaller(goal_units, warm_unit_count), false);
    unlock_both();
    return purged * UNIT_SIZE;
}

void purge_excess(void)
{
    size_t warm = atomic_load_explicit(&warm_unit_count, memory_order_relaxed);
    size_t allowance =
        BASE_ALLOWANCE + atomic_load_explicit(&arena.extra_allowance, memory_order_relaxed);
    if (warm <= allowance || !try_lock_both())
        return;
    /* Going well under makes purges few and large. */
    size_t purged = purge_units(warm - allowance + BASE_ALLOWANCE / 8, false);
    arena.purged_as_excess += purged;
    unlock_both();
}

void purge_idle(void)
{
    if (!try_lock_both())
        return;
    size_t purged = warm_unit_count > KEPT_UNITS ? purge_units(SIZE_MAX, true) : 0;
    arena.extra_allowance -= smaller(purged, arena.extra_allowance);
    arena.purged_as_excess /= 2;
    LIST_FOR_EACH(link, arena.regions)
    {
        struct region *region = CONTAINER_OF(link, struct region, link);
        memcpy(region->idle, region->warm.bits, sizeof region->idle);
    }
    unlock_both();
}

/* Whole chunks only: that keeps the mappings few, and every chunk either ours or not. */
static void unmap_free_chunks(struct region *region)
{
    struct run run = {region, 0, CHUNK_UNITS};
    while (region_find(&run, &region->free, CHUNK_UNITS) &&
           kernel_unmap(run_start(run), CHUNK_UNITS * UNIT_SIZE)) {
        run_take(run);
        region->unmapped_count += CHUNK_UNITS;
        arena.mapped_units -= CHUNK_UNITS;
    }
}

void purge_address_space(void)
{
    lock_both();
    arena_drop_huge_reserve();
    struct link *unvisited = NULL;
    list_move_all(&unvisited, &arena.regions);
    for (struct link *link; (link = list_take_first(&unvisited));) {
        struct region *region = CONTAINER_OF(link, struct region, link);
        unmap_free_chunks(region);
        if (region->unmapped_count == region->unit_count)
            region_destroy(region);
        else
            list_append(&arena.regions, link);
    }
    unlock_both();
}
