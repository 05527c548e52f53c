/* malloc_zone_realloc, zonealloc_realloc and reallocf. */
#include "harness.h"
#include "memory_use.h"
#include "workers.h"
#include "zones.h"

#include <sys/mman.h>

static size_t smaller(size_t first, size_t second)
{
    return first < second ? first : second;
}

TEST(contents_and_zone_survive_a_move_between_any_two_tiers)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(from) {
        FOR_EACH_TIER(to) {
            void *block = malloc_zone_malloc(zone, from);
            write_sequence(block, smaller(from, to));
            block = from < to ? malloc_zone_realloc(zone, block, to) : zonealloc_realloc(block, to);
            expect_block(zone, block, to);
            expect_sequence(block, smaller(from, to));
            assert_int_equal(statistics_of(zone).live_bytes, malloc_size(block));
            zonealloc_free(block);
        }
    }
    expect_empty(zone);
}

TEST(the_whole_usable_size_is_carried_over)
{
    FOR_EACH_TIER(size) {
        void *block = zonealloc_malloc(size - 7);
        size_t usable = malloc_size(block);
        write_sequence(block, usable);
        block = zonealloc_realloc(block, 2 * usable);
        expect_sequence(block, usable);
        zonealloc_free(block);
    }
}

TEST(a_block_stays_put_while_the_size_fits_and_shrinks_when_most_is_unused)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        void *block = malloc_zone_malloc(zone, size);
        assert_ptr_equal(malloc_zone_realloc(zone, block, malloc_size(block)), block);
        assert_ptr_equal(malloc_zone_realloc(zone, block, size - 1), block);
        block = malloc_zone_realloc(zone, block, size / 16);
        assert_at_most(malloc_size(block), size / 2 + 16);
    }
}

TEST(growing_spares_the_neighbours)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        group_t *group = new_group(zone, size);
        allocate_group(group);
        thin_group(group);
        void *grown = malloc_zone_realloc(zone, group->blocks[0], 3 * size);
        group->blocks[0] = NULL;
        expect_filled(grown, smaller(size, MIB), tag_for(0));
        fill_block(grown, smaller(3 * size, 8 * MIB), 0);
        free_group(group);
        malloc_zone_free(zone, grown);
    }
    expect_empty(zone);
}

static void double_block(void *context)
{
    void **block = context;
    *block = zonealloc_realloc(*block, 2 * malloc_size(*block));
}

TEST(another_thread_can_resize_a_block)
{
    malloc_zone_t *zone = create_zone();
    void *block = malloc_zone_malloc(zone, 100);
    write_sequence(block, 100);
    while (malloc_size(block) < MAPPING_SIZE) {
        run_in_new_thread(double_block, &block);
        expect_block(zone, block, 200);
        expect_sequence(block, 100);
    }
    assert_int_equal(statistics_of(zone).live_blocks, 1);
}

TEST(size_zero_gives_a_minimal_block_in_a_zone_and_null_as_in_glibc)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        void *minimal = malloc_zone_realloc(zone, malloc_zone_malloc(zone, size), 0);
        expect_block(zone, minimal, 16);
        assert_int_equal(statistics_of(zone).live_bytes, 16);
        assert_null(zonealloc_realloc(minimal, 0));
        expect_empty(zone);
    }
}

TEST(null_is_resized_by_allocating)
{
    malloc_zone_t *zone = create_zone();
    expect_block(zone, malloc_zone_realloc(zone, NULL, 100), 100);
    expect_block(malloc_default_zone(), zonealloc_realloc(NULL, 100), 100);
    expect_block(malloc_default_zone(), reallocf(NULL, 100), 100);
}

TEST(a_failed_realloc_keeps_the_block)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        void *block = malloc_zone_malloc(zone, size);
        write_sequence(block, size);
        FOR_EACH_IMPOSSIBLE_SIZE(impossible) {
            assert_fails_with(ENOMEM, malloc_zone_realloc(zone, block, impossible));
            assert_fails_with(ENOMEM, zonealloc_realloc(block, impossible));
        }
        expect_block(zone, block, size);
        expect_sequence(block, size);
        malloc_zone_free(zone, block);
    }
    expect_empty(zone);
}

TEST(reallocf_frees_the_block_when_it_fails_and_only_once_for_size_zero)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        void *block = reallocf(malloc_zone_malloc(zone, 8), size);
        expect_block(zone, block, size);
        assert_fails_with(ENOMEM, reallocf(block, SIZE_MAX));
        expect_empty(zone);
        zonealloc_free(reallocf(malloc_zone_malloc(zone, size), 0));
        expect_empty(zone);
    }
}

/* The kernel neither grows nor moves a mapping that madvise has split. */
TEST(a_split_mapping_grows_by_copying_and_leaves_no_mapping_behind)
{
    size_t mapped_before = 0;
    for (int round = 0; round < 4; round++) {
        char *block = zonealloc_malloc(65 * MIB);
        write_sequence(block, 1000);
        assert_int_equal(madvise(block + MIB, MIB, MADV_DONTDUMP), 0);
        block = zonealloc_realloc(block, 100 * MIB);
        expect_sequence(block, 1000);
        zonealloc_free(block);
        if (round == 0)
            mapped_before = mapped_bytes();
    }
    expect_memory_at_most("address space", mapped_bytes(), mapped_before + 50 * MIB);
}
