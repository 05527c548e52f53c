#include "zones.h"

#include "assertions.h"

#include <sys/mman.h>

malloc_zone_t *create_zone(void)
{
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    assert_non_null(zone);
    return zone;
}

zonealloc_statistics_t statistics_of(malloc_zone_t *zone)
{
    zonealloc_statistics_t statistics;
    assert_true(zonealloc_statistics(zone, &statistics));
    return statistics;
}

void expect_block(malloc_zone_t *zone, const void *block, size_t size)
{
    assert_aligned(block, 16);
    assert_ptr_equal(malloc_zone_from_ptr(block), zone);
    assert_at_least(malloc_size(block), size);
}

void expect_empty(malloc_zone_t *zone)
{
    assert_true(malloc_zone_check(zone));
    assert_int_equal(statistics_of(zone).live_blocks, 0);
    assert_int_equal(statistics_of(zone).live_bytes, 0);
}

group_t *new_group(malloc_zone_t *zone, size_t size)
{
    group_t *group =
        mmap(NULL, sizeof *group, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(group, MAP_FAILED);
    group->zone = zone;
    group->size = size;
    group->count = blocks_to_span_pages(size);
    return group;
}

/* The rest of a very large block is left alone: faulting it in would be most of the tests' time. */
static size_t written_size(const group_t *group)
{
    return group->size < 2 * MIB ? group->size : 2 * MIB;
}

static void add_block(group_t *group, size_t index, void *block)
{
    expect_block(group->zone, block, group->size);
    fill_block(block, written_size(group), tag_for(index));
    group->blocks[index] = block;
}

void allocate_group(void *context)
{
    group_t *group = context;
    for (size_t index = 0; index < group->count; index++)
        add_block(group, index, malloc_zone_malloc(group->zone, group->size));
}

void allocate_zeroed_group(void *context)
{
    group_t *group = context;
    for (size_t index = 0; index < group->count; index++) {
        void *block = malloc_zone_calloc(group->zone, 1, group->size);
        expect_filled(block, written_size(group), 0);
        add_block(group, index, block);
    }
}

void verify_group(void *context)
{
    const group_t *group = context;
    for (size_t index = 0; index < group->count; index++) {
        if (!group->blocks[index])
            continue;
        expect_block(group->zone, group->blocks[index], group->size);
        expect_filled(group->blocks[index], written_size(group), tag_for(index));
    }
}

static void free_blocks(group_t *group, size_t first, size_t step)
{
    verify_group(group);
    for (size_t index = first; index < group->count; index += step) {
        malloc_zone_free(group->zone, group->blocks[index]);
        group->blocks[index] = NULL;
    }
}

void free_group(void *group)
{
    free_blocks(group, 0, 1);
}

void thin_group(void *group)
{
    free_blocks(group, 1, 2);
}
