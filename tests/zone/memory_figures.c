/* What many zones and many objects cost. */
#include "harness.h"
#include "memory_use.h"
#include "platform.h"
#include "zones.h"

#include <stdio.h>

TEST(ten_thousand_zones_of_ten_small_objects_take_little_memory_and_few_mappings)
{
    size_t baseline = resident_bytes();
    size_t mappings = mapping_count();
    for (size_t number = 0; number < 10000; number++) {
        malloc_zone_t *zone = create_zone();
        for (size_t object = 0; object < 10; object++) {
            size_t size = 16 * (1 + (number + 7 * object) % 16);
            fill_block(malloc_zone_calloc(zone, 1, size), size, 1);
        }
    }
    expect_memory_at_most("10,000 zones", resident_growth_since(baseline), 100 * MIB);
    assert_at_most(mapping_count(), mappings + 1000);
}

/* TINY_OBJECT_MILLIONS=100 gives the full figure; the default keeps the test run light. */
TEST(tiny_objects_carry_under_two_percent_overhead)
{
    if (!MEMORY_IS_MEASURABLE)
        skip_test("the resident size is not the allocator's alone");
    const char *setting = getenv("TINY_OBJECT_MILLIONS");
    size_t millions = setting ? strtoul(setting, NULL, 10) : 20;
    size_t payload = millions * 1000000 * 16;
    size_t baseline = resident_bytes();
    allocate_chain(zonealloc_malloc, 16, payload);
    size_t overhead = resident_growth_since(baseline + payload);
    printf("%zu million objects of 16 bytes: %.2f%% overhead\n", millions,
           100.0 * (double)overhead / (double)payload);
    expect_memory_at_most("overhead", overhead, payload / 50);
}
