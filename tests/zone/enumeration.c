/* Finding a zone's live blocks: zonealloc_walk and Apple's enumerator. */
#include "harness.h"
#include "workers.h"
#include "zones.h"

enum { RANGE_LIMIT = 65536 };

typedef struct {
    size_t count;
    vm_range_t ranges[RANGE_LIMIT];
} listing_t;

static listing_t live, found;

static bool add_to_listing(void *block, size_t size, void *context)
{
    listing_t *listing = context;
    assert_at_most(listing->count, RANGE_LIMIT - 1);
    listing->ranges[listing->count++] = (vm_range_t){(vm_address_t)block, size};
    return true;
}

static int compare_ranges(const void *left, const void *right)
{
    vm_address_t first = ((const vm_range_t *)left)->address;
    vm_address_t second = ((const vm_range_t *)right)->address;
    return (first > second) - (first < second);
}

static void expect_found_all_live(void)
{
    assert_int_equal(found.count, live.count);
    qsort(live.ranges, live.count, sizeof(vm_range_t), compare_ranges);
    qsort(found.ranges, found.count, sizeof(vm_range_t), compare_ranges);
    assert_memory_equal(found.ranges, live.ranges, live.count * sizeof(vm_range_t));
}

/* Blocks of every tier, of this thread and an exited one, with holes and foreign neighbours. */
static malloc_zone_t *create_populated_zone(void)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        assert_non_null(zonealloc_malloc(size));
        group_t *groups[] = {new_group(zone, size), new_group(zone, size)};
        allocate_group(groups[0]);
        run_in_new_thread(thin_group, groups[0]);
        run_in_new_thread(allocate_group, groups[1]);
        thin_group(groups[1]);
        for (size_t index = 0; index < groups[0]->count; index += 2) {
            for (size_t which = 0; which < LENGTH_OF(groups); which++) {
                void *block = groups[which]->blocks[index];
                add_to_listing(block, malloc_size(block), &live);
            }
        }
    }
    return zone;
}

TEST(a_walk_visits_each_live_block_once)
{
    assert_true(zonealloc_walk(create_zone(), add_to_listing, &found));
    assert_int_equal(found.count, 0);
    assert_true(zonealloc_walk(create_populated_zone(), add_to_listing, &found));
    expect_found_all_live();
}

static bool stop_at_the_tenth(void *block, size_t size, void *context)
{
    add_to_listing(block, size, context);
    return found.count < 10;
}

TEST(a_visitor_can_end_the_walk)
{
    zonealloc_walk(create_populated_zone(), stop_at_the_tenth, &found);
    assert_int_equal(found.count, 10);
}

static bool free_visited(void *block, size_t size, void *zone)
{
    add_to_listing(block, size, &found);
    malloc_zone_free(zone, block);
    return true;
}

TEST(a_visitor_can_free_every_block_that_it_is_shown)
{
    malloc_zone_t *zone = create_populated_zone();
    assert_true(zonealloc_walk(zone, free_visited, zone));
    expect_found_all_live();
    expect_empty(zone);
}

static bool allocate_while_visiting(void *block, size_t size, void *zone)
{
    malloc_zone_free(zone, malloc_zone_malloc(zone, size));
    return add_to_listing(block, size, &found);
}

TEST(a_visitor_can_allocate_in_the_zone)
{
    malloc_zone_t *zone = create_populated_zone();
    assert_true(zonealloc_walk(zone, allocate_while_visiting, zone));
    expect_found_all_live();
}

static void record_ranges(task_t task, void *context, unsigned type, vm_range_t *ranges,
                          unsigned count)
{
    assert_int_equal(task, mach_task_self());
    assert_true(type & *(unsigned *)context);
    for (unsigned index = 0; index < count; index++)
        add_to_listing((void *)ranges[index].address, ranges[index].size, &found);
}

static void enumerate(malloc_zone_t *zone, unsigned type)
{
    assert_int_equal(zone->introspect->enumerator(mach_task_self(), &type, type, (vm_address_t)zone,
                                                  NULL, record_ranges),
                     KERN_SUCCESS);
}

TEST(the_enumerator_records_each_live_block_once)
{
    enumerate(create_populated_zone(), MALLOC_PTR_IN_USE_RANGE_TYPE);
    expect_found_all_live();
}

TEST(the_enumerators_regions_hold_each_live_block_once)
{
    enumerate(create_populated_zone(), MALLOC_PTR_REGION_RANGE_TYPE);
    for (const vm_range_t *block = live.ranges; block < live.ranges + live.count; block++) {
        size_t holders = 0;
        for (const vm_range_t *region = found.ranges; region < found.ranges + found.count; region++)
            holders += block->address >= region->address &&
                       block->address + block->size <= region->address + region->size;
        assert_int_equal(holders, 1);
    }
}
