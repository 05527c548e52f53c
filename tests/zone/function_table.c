/* The layout of Apple's structures, and calls made straight through a zone's tables. */
#include "harness.h"
#include "platform.h"
#include "zones.h"

TEST(the_structures_have_apples_layout)
{
#define ZONE(field) offsetof(malloc_zone_t, field)
    static const size_t zone_fields[] = {
        ZONE(reserved1),
        ZONE(reserved2),
        ZONE(size),
        ZONE(malloc),
        ZONE(calloc),
        ZONE(valloc),
        ZONE(free),
        ZONE(realloc),
        ZONE(destroy),
        ZONE(zone_name),
        ZONE(batch_malloc),
        ZONE(batch_free),
        ZONE(introspect),
        ZONE(version),
        ZONE(memalign),
        ZONE(free_definite_size),
        ZONE(pressure_relief),
        ZONE(claimed_address),
        ZONE(try_free_default),
        ZONE(malloc_with_options),
        ZONE(malloc_type_malloc),
    };
    for (size_t index = 0; index < LENGTH_OF(zone_fields); index++)
        assert_int_equal(zone_fields[index], 8 * index);
    assert_int_equal(sizeof(malloc_zone_t), 200);
    assert_int_equal(offsetof(malloc_introspection_t, statistics), 56);
    assert_int_equal(offsetof(malloc_introspection_t, reinit_lock), 104);
    assert_int_equal(offsetof(malloc_introspection_t, zone_type), 128);
    assert_int_equal(offsetof(malloc_statistics_t, size_allocated), 24);
}

static void allocate_through_table(malloc_zone_t *zone, size_t size)
{
    void *plain = zone->malloc(zone, size);
    void *zeroed = zone->calloc(zone, 2, size / 2);
    void *paged = zone->valloc(zone, size);
    void *aligned = zone->memalign(zone, 256, size);
    expect_block(zone, plain, size);
    expect_filled(zeroed, size, 0);
    assert_aligned(paged, system_page_size());
    assert_aligned(aligned, 256);
    assert_true(zone->claimed_address(zone, plain));

    write_sequence(plain, 16);
    plain = zone->realloc(zone, plain, 2 * size);
    expect_sequence(plain, 16);
    assert_at_least(zone->size(zone, plain), 2 * size);

    zone->free(zone, plain);
    zone->free_definite_size(zone, zeroed, zone->size(zone, zeroed));
    zone->batch_free(zone, (void *[]){paged, aligned}, 2);
    expect_empty(zone);
}

TEST(every_allocation_slot_works_in_the_default_and_a_created_zone)
{
    malloc_zone_t *const zones[] = {malloc_default_zone(), create_zone()};
    for (size_t index = 0; index < LENGTH_OF(zones); index++) {
        malloc_zone_t *zone = zones[index];
        assert_at_least(zone->version, 10);
        FOR_EACH_TIER(size)
            allocate_through_table(zone, size);
        void *batch[5];
        assert_int_equal(zone->batch_malloc(zone, 32, batch, 5), 5);
        expect_block(zone, batch[4], 32);
        assert_fails_with(ENOMEM, zone->malloc(zone, SIZE_MAX));
        assert_fails_with(ENOMEM, zone->calloc(zone, SIZE_MAX, 2));
    }
}

TEST(the_introspection_slots_agree_with_the_functions)
{
    malloc_zone_t *zone = create_zone();
    const malloc_introspection_t *introspect = zone->introspect;
    void *block = malloc_zone_malloc(zone, 100);
    malloc_statistics_t statistics;
    introspect->statistics(zone, &statistics);
    assert_int_equal(statistics.blocks_in_use, 1);
    assert_int_equal(statistics.size_in_use, malloc_size(block));
    assert_int_equal(introspect->good_size(zone, 100), malloc_good_size(100));
    assert_true(introspect->check(zone));
    introspect->log(zone, NULL);
}

TEST(a_zone_can_be_locked_and_is_usable_after_either_way_of_unlocking)
{
    malloc_zone_t *zone = create_zone();
    const malloc_introspection_t *introspect = zone->introspect;
    void (*const unlockers[])(malloc_zone_t *) = {introspect->force_unlock,
                                                  introspect->reinit_lock};
    for (size_t index = 0; index < LENGTH_OF(unlockers); index++) {
        introspect->force_lock(zone);
        assert_true(introspect->zone_locked(zone));
        unlockers[index](zone);
        assert_false(introspect->zone_locked(zone));
        FOR_EACH_TIER(size)
            expect_block(zone, malloc_zone_malloc(zone, size), size);
    }
}

static void *(*original_malloc)(malloc_zone_t *zone, size_t size);
static void (*original_free)(malloc_zone_t *zone, void *block);
static int intercepted_calls;

static void *counting_malloc(malloc_zone_t *zone, size_t size)
{
    intercepted_calls++;
    return original_malloc(zone, size);
}

static void counting_free(malloc_zone_t *zone, void *block)
{
    intercepted_calls++;
    original_free(zone, block);
}

TEST(a_replaced_slot_sees_the_calls_made_on_its_zone)
{
    malloc_zone_t *zone = create_zone();
    malloc_zone_free(zone, malloc_zone_malloc(zone, 32));
    original_malloc = zone->malloc;
    original_free = zone->free;
    zone->malloc = counting_malloc;
    zone->free = counting_free;
    malloc_zone_free(zone, malloc_zone_malloc(zone, 32));
    assert_int_equal(intercepted_calls, 2);
    expect_empty(zone);
}
