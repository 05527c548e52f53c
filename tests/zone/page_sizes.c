/* Kernels with larger pages. */
#include "harness.h"
#include "kernel.h"
#include "zones.h"

SCENARIO(purge_between_live_blocks)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        void *paged = malloc_zone_valloc(zone, size);
        assert_aligned(paged, kernel_page_size());
        group_t *group = new_group(zone, size);
        allocate_zeroed_group(group);
        thin_group(group);
        malloc_zone_pressure_relief(NULL, 0);
        verify_group(group);
        assert_true(malloc_zone_check(zone));
    }
    /* The first slabs of these zones lie side by side within kernel pages. */
    group_t *groups[100];
    for (size_t index = 0; index < LENGTH_OF(groups); index++) {
        groups[index] = new_group(create_zone(), 16 * (1 + index % 40));
        groups[index]->count = 5;
        allocate_zeroed_group(groups[index]);
    }
    for (size_t index = 1; index < LENGTH_OF(groups); index += 2)
        malloc_destroy_zone(groups[index]->zone);
    malloc_destroy_zone(zone);
    assert_at_least(malloc_zone_pressure_relief(NULL, 0), 1);
    for (size_t index = 0; index < LENGTH_OF(groups); index += 2)
        verify_group(groups[index]);
}

TEST(purging_spares_live_neighbours_at_each_page_size)
{
    expect_success(run_scenario(purge_between_live_blocks, NULL));
    expect_success(run_scenario(purge_between_live_blocks, "FAKE_PAGE_SIZE=16384"));
    expect_success(run_scenario(purge_between_live_blocks, "FAKE_PAGE_SIZE=65536"));
}
