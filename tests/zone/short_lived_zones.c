/* A new zone may start on the pages of its thread's last one, and must inherit nothing else. */
#include "harness.h"
#include "workers.h"
#include "zones.h"

enum { FEW = 10 };

static group_t *few_blocks(size_t size)
{
    group_t *group = new_group(create_zone(), size);
    group->count = FEW;
    allocate_zeroed_group(group);
    return group;
}

static void use_every_class_and_destroy(void)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_SLOT_CLASS(size) {
        fill_block(malloc_zone_malloc(zone, size), size, 0xff);
        fill_block(malloc_zone_calloc(zone, 1, size), size, 0xff);
    }
    malloc_destroy_zone(zone);
}

TEST(each_zone_in_a_series_has_zeroed_blocks_and_only_its_own)
{
    group_t *group = few_blocks(SLOT_SIZE);
    for (size_t round = 0; round < 500; round++) {
        if (round % 3 == 0)
            run_in_new_thread(thin_group, group);
        void *stale = group->blocks[0];
        malloc_destroy_zone(group->zone);
        assert_null(zonealloc_zone_containing(stale));
        group->zone = create_zone();
        group->count = 1 + round * 7 % 150;
        allocate_zeroed_group(group);
        verify_group(group);
        assert_ptr_equal(malloc_zone_from_ptr(group->blocks[0]), group->zone);
        assert_int_equal(statistics_of(group->zone).live_blocks, group->count);
        assert_true(malloc_zone_check(group->zone));
    }
}

TEST(inherited_pages_belong_to_the_zone_that_allocates_first)
{
    malloc_zone_t *older = create_zone();
    use_every_class_and_destroy();
    malloc_zone_t *newer = create_zone();
    FOR_EACH_SLOT_CLASS(size)
        expect_block(older, malloc_zone_calloc(older, 1, size), size);
    assert_int_equal(statistics_of(newer).committed_bytes, 0);
    assert_true(malloc_zone_check(NULL));
}

#define LIMIT (128 * KIB)

static void set_limit_and_allocate(void *zone)
{
    zonealloc_set_limit(zone, LIMIT);
    assert_non_null(malloc_zone_malloc(zone, 100));
}

static void expect_limit_to_bind(malloc_zone_t *zone)
{
    FOR_EACH_SLOT_CLASS(size) {
        for (size_t bytes = size; bytes <= 32 * KIB; bytes += size)
            malloc_zone_calloc(zone, 1, size);
    }
    assert_at_most(statistics_of(zone).live_bytes, LIMIT);
}

TEST(a_limit_binds_a_zone_that_was_used_first)
{
    use_every_class_and_destroy();
    malloc_zone_t *zone = create_zone();
    malloc_zone_malloc(zone, 16);
    set_limit_and_allocate(zone);
    expect_limit_to_bind(zone);
}

TEST(a_limit_binds_a_zone_that_another_thread_has_named)
{
    use_every_class_and_destroy();
    malloc_zone_t *zone = create_zone();
    malloc_set_zone_name(zone, "request");
    run_in_new_thread(set_limit_and_allocate, zone);
    expect_limit_to_bind(zone);
    assert_at_most(statistics_of(zone).peak_bytes, LIMIT);
}

TEST(pressure_relief_returns_the_pages_that_were_kept)
{
    malloc_destroy_zone(few_blocks(SLOT_SIZE)->zone);
    assert_at_least(malloc_zone_pressure_relief(NULL, 0), 64 * KIB);
    assert_int_equal(statistics_of(few_blocks(2 * SLOT_SIZE)->zone).committed_bytes, 64 * KIB);
}
