/* Creating, naming, listing and destroying zones. */
#include "harness.h"
#include "zones.h"

#include <string.h>

static unsigned list_zones(malloc_zone_t ***zones)
{
    vm_address_t *addresses = NULL;
    unsigned count = 0;
    assert_int_equal(malloc_get_all_zones(mach_task_self(), NULL, &addresses, &count),
                     KERN_SUCCESS);
    *zones = (malloc_zone_t **)addresses;
    assert_ptr_equal(*zones, malloc_zones);
    assert_int_equal(count, malloc_num_zones);
    return count;
}

static void expect_registry(malloc_zone_t *const expected[], unsigned count)
{
    malloc_zone_t **zones;
    assert_int_equal(list_zones(&zones), count);
    for (unsigned index = 0; index < count; index++)
        assert_ptr_equal(zones[index], expected[index]);
}

#define EXPECT_REGISTRY(...)                                                                       \
    expect_registry((malloc_zone_t *[]){malloc_default_zone(), __VA_ARGS__},                       \
                    1 + LENGTH_OF(((malloc_zone_t *[]){__VA_ARGS__})))

TEST(the_default_zone_is_first_and_has_apples_name)
{
    vm_address_t *zones = NULL;
    unsigned count = 0;
    assert_int_equal(malloc_get_all_zones(TASK_NULL, NULL, &zones, &count), KERN_SUCCESS);
    assert_int_equal(count, 1);
    assert_ptr_equal(zones[0], malloc_default_zone());
    assert_string_equal(malloc_get_zone_name(malloc_default_zone()), "DefaultMallocZone");
}

TEST(creating_appends_and_removing_moves_the_last_into_the_gap)
{
    malloc_zone_t *first = create_zone();
    malloc_zone_t *second = create_zone();
    malloc_zone_t *third = create_zone();
    EXPECT_REGISTRY(first, second, third);
    malloc_zone_unregister(first);
    EXPECT_REGISTRY(third, second);
    malloc_zone_register(first);
    EXPECT_REGISTRY(third, second, first);
    malloc_destroy_zone(second);
    EXPECT_REGISTRY(third, first);
}

TEST(start_size_is_ignored_unless_it_is_impossible)
{
    malloc_zone_t *zone = malloc_create_zone(64 * GIB, 0);
    expect_block(zone, malloc_zone_malloc(zone, 16), 16);
    assert_at_most(statistics_of(zone).committed_bytes, MIB);
    assert_null(malloc_create_zone(SIZE_MAX, 0));
}

static void register_twice(void *zone)
{
    malloc_zone_register(zone);
    EXPECT_REGISTRY(zone);
}

static void unregister_unknown(void *zone)
{
    static malloc_zone_t unknown;
    malloc_zone_unregister(&unknown);
    EXPECT_REGISTRY(zone);
}

static void unregister_default(void *zone)
{
    malloc_zone_unregister(malloc_default_zone());
    EXPECT_REGISTRY(zone);
}

static void destroy_default(void *zone)
{
    void *block = zonealloc_malloc(100);
    malloc_destroy_zone(malloc_default_zone());
    EXPECT_REGISTRY(zone);
    expect_block(malloc_default_zone(), block, 100);
    assert_string_equal(malloc_get_zone_name(malloc_default_zone()), "DefaultMallocZone");
}

TEST(a_mistaken_change_is_refused_with_a_message)
{
    void (*const mistakes[])(void *) = {register_twice, unregister_unknown, unregister_default,
                                        destroy_default};
    malloc_zone_t *zone = create_zone();
    for (size_t index = 0; index < LENGTH_OF(mistakes); index++) {
        outcome_t outcome = run_in_child(mistakes[index], zone);
        expect_success(outcome);
        expect_text(outcome.errors, "zonealloc: ");
    }
}

TEST(a_name_is_copied_replaced_and_cleared)
{
    malloc_zone_t *zone = create_zone();
    assert_null(malloc_get_zone_name(zone));
    char name[] = "parser";
    malloc_set_zone_name(zone, name);
    name[0] = 'X';
    assert_string_equal(malloc_get_zone_name(zone), "parser");
    assert_string_equal(zone->zone_name, "parser");
    malloc_set_zone_name(zone, malloc_get_zone_name(zone));
    assert_string_equal(malloc_get_zone_name(zone), "parser");

    static char long_name[100000];
    memset(long_name, 'n', sizeof long_name - 1);
    malloc_set_zone_name(zone, long_name);
    assert_string_equal(malloc_get_zone_name(zone), long_name);
    malloc_set_zone_name(zone, NULL);
    assert_null(malloc_get_zone_name(zone));
    expect_empty(zone);
    expect_empty(malloc_default_zone());
}

TEST(destroying_a_named_zone_leaves_nothing_behind)
{
    malloc_zone_t *zone = create_zone();
    malloc_set_zone_name(zone, "short-lived");
    FOR_EACH_TIER(size)
        assert_non_null(malloc_zone_malloc(zone, size));
    malloc_destroy_zone(zone);
    malloc_statistics_t all;
    malloc_zone_statistics(NULL, &all);
    assert_int_equal(all.blocks_in_use, 0);
    assert_true(malloc_zone_check(NULL));
}

TEST(thousands_of_zones_used_in_turn_keep_their_blocks_apart)
{
    enum { COUNT = 3000, ROUNDS = 3 };
    static malloc_zone_t *zones[COUNT];
    static void *blocks[ROUNDS][COUNT];
    for (size_t index = 0; index < COUNT; index++)
        zones[index] = create_zone();
    assert_int_equal(malloc_num_zones, COUNT + 1);
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t index = 0; index < COUNT; index++)
            blocks[round][index] = malloc_zone_calloc(zones[index], 1, SLOT_SIZE);
    }
    assert_true(malloc_zone_check(NULL));
    for (size_t index = 0; index < COUNT; index++) {
        for (size_t round = 0; round < ROUNDS; round++)
            expect_block(zones[index], blocks[round][index], SLOT_SIZE);
        malloc_destroy_zone(zones[index]);
    }
    assert_int_equal(malloc_num_zones, 1);
}
