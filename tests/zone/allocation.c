/* Getting blocks from a zone and giving them back. */
#include "harness.h"
#include "platform.h"
#include "workers.h"
#include "zones.h"

#include <string.h>
#include <zonealloc_inline.h>

TEST(every_size_gets_an_aligned_block_of_its_good_size)
{
    malloc_zone_t *zone = create_zone();
    for (size_t size = 0; size <= 8 * MIB; size += size < 5000 ? 1 : size / 23) {
        void *block = malloc_zone_malloc(zone, size);
        expect_block(zone, block, size);
        assert_int_equal(malloc_size(block), malloc_good_size(size));
        fill_block(block, malloc_size(block), 0xFF);
        malloc_zone_free(zone, block);
    }
    expect_empty(zone);
}

TEST(small_sizes_round_to_sixteen_bytes)
{
    assert_int_equal(malloc_good_size(0), 16);
    for (size_t size = 1; size <= 256; size++)
        assert_int_equal(malloc_good_size(size), (size + 15) / 16 * 16);
}

TEST(good_size_is_monotonic_stable_and_saturates)
{
    size_t previous = 0;
    for (size_t size = 1; size < 64 * GIB; size += size / 97 + 1) {
        size_t good = malloc_good_size(size);
        assert_at_least(good, size);
        assert_at_least(good, previous);
        assert_int_equal(malloc_good_size(good), good);
        previous = good;
    }
    FOR_EACH_IMPOSSIBLE_SIZE(size)
        assert_at_least(malloc_good_size(size), size);
    assert_int_equal(malloc_good_size(SIZE_MAX - 1), SIZE_MAX);
}

TEST(small_blocks_have_no_header)
{
    group_t *group = new_group(create_zone(), SLOT_SIZE);
    allocate_group(group);
    expect_disjoint(group->blocks, group->count, SLOT_SIZE);
    size_t adjacent = 0;
    for (size_t index = 1; index < group->count; index++)
        adjacent += (char *)group->blocks[index - 1] + SLOT_SIZE == group->blocks[index];
    assert_at_least(adjacent, group->count * 9 / 10);
}

TEST(blocks_of_two_zones_keep_their_contents_and_owner)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        group_t *ours = new_group(zone, size);
        group_t *others = new_group(malloc_default_zone(), size);
        allocate_group(ours);
        allocate_group(others);
        free_group(ours);
        free_group(others);
    }
    expect_empty(zone);
}

TEST(any_thread_frees_any_block)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        group_t *group = new_group(zone, size);
        allocate_group(group);
        run_in_new_thread(free_group, group);
        expect_empty(zone);
        run_in_new_thread(allocate_zeroed_group, group);
        free_group(group);
        expect_empty(zone);
    }
}

TEST(calloc_clears_recycled_blocks_and_spares_their_neighbours)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        group_t *kept = new_group(zone, size);
        group_t *recycled = new_group(zone, size);
        allocate_group(kept);
        thin_group(kept);
        for (int round = 0; round < 3; round++) {
            allocate_zeroed_group(recycled);
            free_group(recycled);
        }
        free_group(kept);
    }
}

TEST(calloc_clears_memory_that_another_class_or_a_destroyed_zone_dirtied)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_SLOT_CLASS(size) {
        group_t *group = new_group(zone, size);
        allocate_zeroed_group(group);
        free_group(group);
    }
    FOR_EACH_TIER(size) {
        allocate_zeroed_group(new_group(zone, size));
        malloc_destroy_zone(zone);
        zone = create_zone();
        allocate_zeroed_group(new_group(zone, size));
    }
}

TEST(size_zero_gives_distinct_blocks_from_every_call)
{
    malloc_zone_t *zone = create_zone();
    void *blocks[] = {
        malloc_zone_malloc(zone, 0),
        malloc_zone_malloc(zone, 0),
        malloc_zone_calloc(zone, 0, 8),
        malloc_zone_calloc(zone, SIZE_MAX, 0),
        malloc_zone_valloc(zone, 0),
        malloc_zone_memalign(zone, 64, 0),
        malloc_zone_memalign(zone, 16 * MIB, 0),
        malloc_zone_realloc(zone, NULL, 0),
        malloc_zone_malloc_with_options(zone, 0, 0, MALLOC_ZONE_MALLOC_OPTION_CLEAR),
    };
    assert_int_equal(malloc_size(blocks[0]), 16);
    expect_disjoint(blocks, LENGTH_OF(blocks), 16);
    for (size_t index = 0; index < LENGTH_OF(blocks); index++) {
        expect_block(zone, blocks[index], 1);
        malloc_zone_free(zone, blocks[index]);
    }
    expect_empty(zone);
}

TEST(freeing_null_does_nothing)
{
    malloc_zone_t *zone = create_zone();
    malloc_zone_free(zone, NULL);
    zone->free(zone, NULL);
    zonealloc_free(NULL);
    expect_empty(zone);
}

TEST(impossible_sizes_give_enomem_at_every_entry_point)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_IMPOSSIBLE_SIZE(size) {
        void *batch[2];
        assert_fails_with(ENOMEM, malloc_zone_malloc(zone, size));
        assert_fails_with(ENOMEM, malloc_zone_calloc(zone, 1, size));
        assert_fails_with(ENOMEM, malloc_zone_calloc(zone, size, 1));
        assert_fails_with(ENOMEM, malloc_zone_valloc(zone, size));
        assert_fails_with(ENOMEM, malloc_zone_memalign(zone, 64, size));
        assert_fails_with(ENOMEM, malloc_zone_memalign(zone, GIB, size));
        assert_fails_with(ENOMEM, malloc_zone_memalign(zone, (size_t)1 << 63, size));
        assert_fails_with(ENOMEM, malloc_zone_realloc(zone, NULL, size));
        assert_fails_with(ENOMEM, zonealloc_malloc(size));
        assert_fails_with(ENOMEM, zonealloc_calloc(1, size));
        assert_null(malloc_zone_malloc_with_options(zone, 0, size, 0));
        assert_int_equal(malloc_zone_batch_malloc(zone, size, batch, 2), 0);
    }
    assert_fails_with(ENOMEM, malloc_zone_memalign(zone, (size_t)1 << 63, 16));
    expect_empty(zone);
}

TEST(calloc_refuses_a_product_that_wraps_to_a_small_size)
{
    malloc_zone_t *zone = create_zone();
    malloc_zone_free(zone, malloc_zone_calloc(zone, 1, 16));
    zonealloc_free(zonealloc_calloc(1, 16));
    for (unsigned shift = 1; shift < 64; shift++) {
        size_t count = (size_t)1 << shift;
        size_t size = ((size_t)1 << (64 - shift)) + 1;
        assert_fails_with(ENOMEM, malloc_zone_calloc(zone, count, size));
        assert_fails_with(ENOMEM, zonealloc_calloc(count + 1, size - 1));
        assert_fails_with(ENOMEM, zonealloc_calloc(count, size - 1));
    }
}

TEST(valloc_gives_page_aligned_blocks)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        for (int repeat = 0; repeat < 3; repeat++) {
            void *block = malloc_zone_valloc(zone, size);
            assert_aligned(block, system_page_size());
            expect_block(zone, block, size);
        }
    }
}

TEST(memalign_serves_every_alignment_in_a_new_zone)
{
    for (size_t alignment = 8; alignment <= GIB; alignment *= 2) {
        malloc_zone_t *zone = create_zone();
        const size_t sizes[] = {1, 100, alignment - 1, alignment, alignment + 1};
        for (size_t index = 0; index < 3 * LENGTH_OF(sizes); index++) {
            size_t size = sizes[index % LENGTH_OF(sizes)];
            if (size > 16 * MIB)
                continue;
            void *block = malloc_zone_memalign(zone, alignment, size);
            assert_aligned(block, alignment);
            expect_block(zone, block, size);
        }
        assert_true(malloc_zone_check(zone));
        malloc_destroy_zone(zone);
    }
}

TEST(memalign_refuses_a_bad_alignment_and_leaves_errno_alone)
{
    static const size_t alignments[] = {0, 1, 2, 4, 12, 24, 4097, SIZE_MAX};
    malloc_zone_t *zone = create_zone();
    for (size_t index = 0; index < LENGTH_OF(alignments); index++) {
        errno = EDOM;
        assert_null(malloc_zone_memalign(zone, alignments[index], 64));
        assert_int_equal(errno, EDOM);
    }
}

TEST(options_align_and_clear)
{
    malloc_zone_t *zone = create_zone();
    for (size_t alignment = MALLOC_ZONE_MALLOC_DEFAULT_ALIGN; alignment <= MIB; alignment *= 2) {
        for (int round = 0; round < 70; round++) {
            size_t size = alignment < 64 * KIB ? 3 * alignment : alignment;
            void *block = malloc_zone_malloc_with_options(zone, alignment, size,
                                                          MALLOC_ZONE_MALLOC_OPTION_CLEAR);
            assert_aligned(block, alignment);
            expect_block(zone, block, size);
            expect_filled(block, size, 0);
            memset(block, 0xFF, size);
            malloc_zone_free(zone, block);
        }
    }
}

TEST(options_take_null_for_the_default_zone_and_refuse_a_bad_alignment)
{
    const malloc_zone_malloc_options_t none = MALLOC_ZONE_MALLOC_OPTION_NONE;
    expect_block(malloc_default_zone(), malloc_zone_malloc_with_options(NULL, 0, 33, none), 33);
    assert_null(malloc_zone_malloc_with_options(NULL, 24, 48, none));
    assert_null(malloc_zone_malloc_with_options(NULL, 64, 100, none));
}

TEST(batches_are_distinct_blocks_and_batch_free_skips_null)
{
    enum { COUNT = 3000 };
    static void *blocks[COUNT + 1];
    malloc_zone_t *zone = create_zone();
    for (size_t size = 16; size <= 1008; size += 62) {
        blocks[COUNT] = blocks;
        assert_int_equal(malloc_zone_batch_malloc(zone, size, blocks, COUNT), COUNT);
        assert_ptr_equal(blocks[COUNT], blocks);
        expect_disjoint(blocks, COUNT, size);
        for (size_t index = 0; index < COUNT; index++)
            expect_block(zone, blocks[index], size);
        malloc_zone_free(zone, blocks[7]);
        blocks[7] = NULL;
        malloc_zone_batch_free(zone, blocks, COUNT);
        expect_empty(zone);
    }
    assert_int_equal(malloc_zone_batch_malloc(zone, 16, blocks, 0), 0);
}

TEST(the_default_zone_serves_the_prefixed_calls)
{
    FOR_EACH_TIER(size) {
        void *plain = zonealloc_malloc(size);
        void *zeroed = zonealloc_calloc(size / 4, 4);
        expect_block(malloc_default_zone(), plain, size);
        expect_block(malloc_default_zone(), zeroed, size);
        expect_filled(zeroed, size, 0);
        malloc_zone_free(malloc_default_zone(), plain);
        zonealloc_free(zeroed);
    }
    expect_empty(malloc_default_zone());
}

TEST(inline_calloc_gives_cleared_blocks_of_the_default_zone)
{
    for (size_t size = 0; size <= 300; size += 4) {
        for (size_t round = 0; round < scaled(3000); round++) {
            void *block = zonealloc_calloc_inline(size);
            expect_block(malloc_default_zone(), block, size);
            expect_filled(block, size, 0);
            fill_block(block, size, 0xFF);
            zonealloc_free(block);
        }
    }
    expect_empty(malloc_default_zone());
}
