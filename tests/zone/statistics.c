/* Apple's statistics, those per class, and pressure relief's account of itself. */
#include "harness.h"
#include "memory_use.h"
#include "platform.h"
#include "workers.h"
#include "zones.h"

static malloc_statistics_t apple_statistics_of(malloc_zone_t *zone)
{
    malloc_statistics_t statistics;
    malloc_zone_statistics(zone, &statistics);
    return statistics;
}

static zonealloc_statistics_t class_statistics_of(malloc_zone_t *zone, unsigned size_class)
{
    zonealloc_statistics_t statistics;
    assert_true(zonealloc_class_statistics(zone, size_class, &statistics));
    return statistics;
}

static void expect_live(malloc_zone_t *zone, size_t blocks, size_t bytes)
{
    zonealloc_statistics_t ours = statistics_of(zone);
    assert_int_equal(ours.live_blocks, blocks);
    assert_int_equal(ours.live_bytes, bytes);
    assert_in_range(ours.committed_bytes, bytes, ours.peak_bytes);
    malloc_statistics_t apples = apple_statistics_of(zone);
    assert_int_equal(apples.blocks_in_use, blocks);
    assert_int_equal(apples.size_in_use, bytes);
    assert_int_equal(apples.size_allocated, ours.committed_bytes);
    assert_at_least(apples.max_size_in_use, bytes);
}

TEST(counts_are_exact_whichever_parked_thread_allocated_or_freed)
{
    worker_t other;
    worker_start(&other);
    worker_t *const threads[] = {NULL, &other};
    malloc_zone_t *zone = create_zone();
    for (size_t pairing = 0; pairing < 4; pairing++) {
        FOR_EACH_TIER(size) {
            group_t *group = new_group(zone, size);
            worker_run(threads[pairing / 2], allocate_group, group);
            size_t usable = malloc_size(group->blocks[0]);
            expect_live(zone, group->count, group->count * usable);
            worker_run(threads[pairing % 2], thin_group, group);
            size_t left = (group->count + 1) / 2;
            expect_live(zone, left, left * usable);
            worker_run(threads[pairing % 2], free_group, group);
            expect_live(zone, 0, 0);
        }
    }
    worker_stop(&other);
}

TEST(the_peak_outlasts_the_blocks)
{
    malloc_zone_t *zone = create_zone();
    malloc_zone_free(zone, malloc_zone_malloc(zone, MAPPING_SIZE));
    malloc_zone_pressure_relief(zone, 0);
    assert_at_most(statistics_of(zone).committed_bytes, MIB);
    assert_in_range(statistics_of(zone).peak_bytes, MAPPING_SIZE, 2 * MAPPING_SIZE);
    assert_at_least(apple_statistics_of(zone).max_size_in_use, MAPPING_SIZE);
    assert_at_least(class_statistics_of(zone, zonealloc_class_count() - 1).peak_bytes,
                    MAPPING_SIZE);
}

TEST(null_and_mstats_sum_over_all_zones)
{
    malloc_zone_t *const zones[] = {malloc_default_zone(), create_zone(), create_zone()};
    size_t used = 0;
    size_t allocated = 0;
    for (size_t index = 0; index < LENGTH_OF(zones); index++) {
        used += malloc_size(malloc_zone_malloc(zones[index], 100 << (6 * index)));
        allocated += apple_statistics_of(zones[index]).size_allocated;
    }
    malloc_statistics_t all = apple_statistics_of(NULL);
    assert_int_equal(all.blocks_in_use, 3);
    assert_int_equal(all.size_in_use, used);
    assert_int_equal(all.size_allocated, allocated);
    struct mstats old_style = mstats();
    assert_int_equal(old_style.chunks_used, 3);
    assert_int_equal(old_style.chunks_free, 0);
    assert_int_equal(old_style.bytes_used, used);
    assert_int_equal(old_style.bytes_total, allocated);
    assert_int_equal(old_style.bytes_free, allocated - used);
}

TEST(classes_ascend_and_end_with_one_for_everything_larger)
{
    unsigned count = zonealloc_class_count();
    assert_int_equal(zonealloc_class_size(0), 16);
    for (unsigned size_class = 1; size_class < count - 1; size_class++) {
        size_t size = zonealloc_class_size(size_class);
        assert_int_equal(malloc_good_size(zonealloc_class_size(size_class - 1) + 1), size);
        assert_int_equal(size % 16, 0);
    }
    assert_int_equal(zonealloc_class_size(count - 1), SIZE_MAX);
    zonealloc_statistics_t statistics;
    assert_false(zonealloc_class_statistics(malloc_default_zone(), count, &statistics));
}

TEST(each_class_counts_its_own_blocks_and_together_they_make_the_zone)
{
    malloc_zone_t *zone = create_zone();
    unsigned count = zonealloc_class_count();
    size_t committed = 0;
    for (unsigned size_class = 0; size_class < count; size_class++) {
        size_t size = size_class < count - 1 ? zonealloc_class_size(size_class) : 2 * MIB;
        for (unsigned index = 0; index <= size_class; index++)
            assert_non_null(malloc_zone_malloc(zone, size));
        zonealloc_statistics_t statistics = class_statistics_of(zone, size_class);
        assert_int_equal(statistics.live_blocks, size_class + 1);
        assert_int_equal(statistics.live_bytes, (size_class + 1) * size);
        assert_in_range(statistics.committed_bytes, statistics.live_bytes, statistics.peak_bytes);
        committed += statistics.committed_bytes;
    }
    assert_int_equal(statistics_of(zone).live_blocks, count * (count + 1) / 2);
    assert_int_equal(statistics_of(zone).committed_bytes, committed);
}

TEST(pressure_relief_reports_what_it_gave_back_and_spares_live_blocks)
{
    group_t *kept = new_group(malloc_default_zone(), SLOT_SIZE);
    allocate_group(kept);
    thin_group(kept);
    free_chain(zonealloc_free, allocate_chain(zonealloc_malloc, 256, 3 * MIB));
    size_t before = resident_bytes();
    size_t reported = malloc_zone_pressure_relief(malloc_default_zone(), 0);
    size_t returned = before - resident_bytes();
    assert_at_least(reported, MIB);
    if (MEMORY_IS_MEASURABLE)
        assert_in_range(reported, returned - MIB / 2, returned + MIB / 2);
    assert_int_equal(malloc_zone_pressure_relief(NULL, 0), 0);
    verify_group(kept);
}
