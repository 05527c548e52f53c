#include "arena.h"

enum {
    REGION_UNITS_MIN = 32 * MIB / UNIT_SIZE,
    /* A smaller heap would pay too large a share for the unused part of a huge page. */
    HUGE_HEAP_UNITS_MIN = 4 * MIB / UNIT_SIZE
};

struct arena arena;

static bool find(struct run *run, size_t length, size_t alignment, bool warm)
{
    LIST_FOR_EACH(link, arena.regions)
    {
        struct region *region = CONTAINER_OF(link, struct region, link);
        *run = (struct run){region, 0, length};
        if (region_find(run, warm ? &region->warm : &region->free, alignment))
            return true;
    }
    return false;
}

/* Regions grow with the heap, and shrink to fit what a limit on address space leaves. */
static bool add_region(size_t length)
{
    size_t least = round_up(length, CHUNK_UNITS);
    size_t wanted = larger(larger(REGION_UNITS_MIN, arena.mapped_units / 2), 4 * least);
    for (size_t units = smaller(wanted, REGION_UNITS_MAX);; units /= 2) {
        units = larger(round_up(units, CHUNK_UNITS), least);
        struct region *region = region_create(units);
        if (region) {
            list_append(&arena.regions, &region->link);
            arena.mapped_units += units;
            return true;
        }
        if (units == least)
            return false;
    }
}

static void take(struct run run)
{
    size_t regretted = smaller(run.length - run_take(run), arena.purged_as_excess);
    if (regretted > 0) {
        arena.purged_as_excess -= regretted;
        arena.extra_allowance += regretted;
    }
}

void arena_drop_huge_reserve(void)
{
    if (arena.huge_reserve.length > 0)
        run_give(arena.huge_reserve, RUN_USED);
    arena.huge_reserve.length = 0;
}

/* Only dense runs come from the reserve, so sparse ones never cause another huge page. */
static bool take_huge(struct run *run, size_t length)
{
    struct run *reserve = &arena.huge_reserve;
    if (reserve->length < length) {
        struct run chunk;
        if (arena.used_units < HUGE_HEAP_UNITS_MIN ||
            !find(&chunk, CHUNK_UNITS, CHUNK_UNITS, false))
            return false;
        arena_drop_huge_reserve();
        take(chunk);
        run_set_huge(chunk, true);
        *reserve = chunk;
    }
    *run = (struct run){reserve->region, reserve->first, length};
    reserve->first += length;
    reserve->length -= length;
    return true;
}

static bool take_from_regions(struct run *run, size_t length, size_t alignment, bool dense)
{
    bool any_warm = atomic_load_explicit(&warm_unit_count, memory_order_relaxed) >= length;
    if (!any_warm || !find(run, length, alignment, true)) {
        if (dense && take_huge(run, length))
            return true;
        if (!find(run, length, alignment, false))
            return false;
    }
    take(*run);
    return true;
}

bool arena_take(struct run *run, size_t length, size_t alignment, bool dense)
{
    while (!take_from_regions(run, length, alignment, dense))
        if (!add_region(length))
            return false;
    arena.used_units += length;
    return true;
}

bool arena_take_at(struct run run)
{
    if (!run_is_free(run))
        return false;
    take(run);
    arena.used_units += run.length;
    return true;
}

void arena_give(struct run run)
{
    run_give(run, RUN_USED);
    arena.used_units -= run.length;
}

bool arena_verify(void)
{
    size_t warm_count = 0;
    LIST_FOR_EACH(link, arena.regions)
    if (!region_verify(CONTAINER_OF(link, struct region, link), &warm_count))
        return false;
    return warm_count == warm_unit_count;
}
