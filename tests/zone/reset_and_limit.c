/* Resetting a zone, limiting it, and being told before its blocks go. */
#include "arena_zone.h"
#include "harness.h"
#include "memory_use.h"
#include "workers.h"
#include "zones.h"

TEST(reset_frees_every_block_and_keeps_the_zone_its_name_and_its_limit)
{
    malloc_zone_t *zone = create_zone();
    malloc_set_zone_name(zone, "frame");
    assert_true(zonealloc_set_limit(zone, 256 * MIB));
    worker_t parked;
    worker_start(&parked);
    FOR_EACH_TIER(size) {
        group_t *group = new_group(zone, size);
        for (int round = 0; round < 4; round++) {
            worker_run(round % 2 ? &parked : NULL, allocate_zeroed_group, group);
            assert_true(zonealloc_reset(zone));
            /* The name is a block of the zone, and may lie where one of these did. */
            for (void **block = group->blocks; block < group->blocks + group->count; block++)
                assert_true(malloc_size(*block) == 0 || *block == zone->zone_name);
            assert_int_equal(statistics_of(zone).live_blocks, 1);
            assert_true(malloc_zone_check(zone));
        }
    }
    worker_stop(&parked);
    assert_string_equal(malloc_get_zone_name(zone), "frame");
    assert_int_equal(malloc_num_zones, 2);
    assert_fails_with(ENOMEM, malloc_zone_malloc(zone, 257 * MIB));
}

TEST(filling_and_resetting_keeps_memory_flat)
{
    group_t *group = new_group(create_zone(), 1000);
    size_t baseline = resident_bytes();
    for (int round = 0; round < 300; round++) {
        allocate_group(group);
        assert_true(zonealloc_reset(group->zone));
    }
    expect_memory_at_most("growth over 300 resets", resident_growth_since(baseline), 4 * MIB);
}

TEST(the_default_zone_cannot_be_reset)
{
    void *block = zonealloc_malloc(100);
    assert_false(zonealloc_reset(malloc_default_zone()));
    expect_block(malloc_default_zone(), block, 100);
}

/* Links the blocks through their first word, and gives their number. */
static size_t fill_to_limit(malloc_zone_t *zone, size_t size, size_t limit, void **chain)
{
    size_t count = 0;
    errno = 0;
    for (void **block; (block = malloc_zone_malloc(zone, size)); *chain = block) {
        *block = *chain;
        assert_at_most(++count * size, limit);
    }
    assert_int_equal(errno, ENOMEM);
    assert_at_most(statistics_of(zone).peak_bytes, limit);
    return count;
}

static void free_linked(void *chain)
{
    for (void *next; chain; chain = next) {
        next = *(void **)chain;
        zonealloc_free(chain);
    }
}

TEST(a_limit_is_nearly_all_usable_by_each_size_in_turn_and_never_passed)
{
    const size_t limit = 8 * MIB;
    malloc_zone_t *zone = create_zone();
    assert_true(zonealloc_set_limit(zone, limit));
    FOR_EACH_TIER(size) {
        void *chain = NULL;
        size_t count = fill_to_limit(zone, size, limit, &chain);
        assert_at_least((count + 1) * malloc_good_size(size), limit * 3 / 4);
        assert_non_null(zonealloc_malloc(size));
        free_linked(chain);
    }
    expect_empty(zone);
}

TEST(blocks_that_another_thread_freed_make_room_under_the_limit)
{
    malloc_zone_t *zone = create_zone();
    zonealloc_set_limit(zone, MIB);
    for (size_t size = 64; size <= 64 * KIB; size *= 4) {
        void *chain = NULL;
        assert_at_least(fill_to_limit(zone, size, MIB, &chain) * size, MIB / 2);
        run_in_new_thread(free_linked, chain);
    }
}

TEST(a_small_limit_still_gives_a_few_small_blocks)
{
    malloc_zone_t *zone = create_zone();
    zonealloc_set_limit(zone, 16 * KIB);
    void *chain = NULL;
    assert_at_least(fill_to_limit(zone, SLOT_SIZE, 16 * KIB, &chain), 1);
}

TEST(the_limit_binds_every_entry_point_until_it_is_lifted)
{
    malloc_zone_t *zone = create_zone();
    void *batch[2];
    zonealloc_set_limit(zone, 0);
    FOR_EACH_TIER(size) {
        assert_fails_with(ENOMEM, malloc_zone_malloc(zone, size));
        assert_fails_with(ENOMEM, malloc_zone_calloc(zone, 1, size));
        assert_fails_with(ENOMEM, malloc_zone_valloc(zone, size));
        assert_fails_with(ENOMEM, malloc_zone_memalign(zone, 64, size));
        assert_int_equal(malloc_zone_batch_malloc(zone, size, batch, 2), 0);
    }
    zonealloc_set_limit(zone, SIZE_MAX);
    FOR_EACH_TIER(size)
        expect_block(zone, malloc_zone_malloc(zone, size), size);
}

TEST(a_block_cannot_grow_past_the_limit_and_survives_the_attempt)
{
    FOR_EACH_TIER(size) {
        malloc_zone_t *zone = create_zone();
        void *block = malloc_zone_malloc(zone, size);
        write_sequence(block, 16);
        size_t limit = statistics_of(zone).committed_bytes;
        zonealloc_set_limit(zone, limit);
        assert_fails_with(ENOMEM, zonealloc_realloc(block, limit + 1));
        expect_block(zone, block, size);
        expect_sequence(block, 16);
        malloc_destroy_zone(zone);
    }
}

static malloc_zone_t *observed_zone;
static void *observed_block;
static int observations;

static void observe(malloc_zone_t *zone)
{
    assert_ptr_equal(zone, observed_zone);
    expect_block(zone, observed_block, 16);
    /* These would hang under an allocator lock. */
    zonealloc_free(zonealloc_malloc(RUN_SIZE));
    assert_true(malloc_zone_check(NULL));
    observations++;
}

static void watch(malloc_zone_t *zone)
{
    observed_zone = zone;
    observed_block = malloc_zone_malloc(zone, 16);
}

TEST(observers_are_told_of_each_discard_while_the_blocks_are_live)
{
    assert_true(zonealloc_observe_discards(observe));
    watch(create_zone());
    zonealloc_reset(observed_zone);
    assert_int_equal(observations, 1);
    watch(observed_zone);
    malloc_destroy_zone(observed_zone);
    assert_int_equal(observations, 2);

    malloc_zone_t *arena = arena_create(8, false);
    malloc_zone_register(arena);
    watch(arena);
    zonealloc_reset(arena);
    zonealloc_reset(malloc_default_zone());
    assert_int_equal(observations, 2);
    malloc_destroy_zone(arena);
    assert_int_equal(observations, 3);
}

TEST(eight_observers_are_accepted_and_all_are_called)
{
    for (int index = 0; index < 8; index++)
        assert_true(zonealloc_observe_discards(observe));
    assert_false(zonealloc_observe_discards(observe));
    watch(create_zone());
    malloc_destroy_zone(observed_zone);
    assert_int_equal(observations, 8);
}
