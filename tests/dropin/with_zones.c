/* The C library's names on blocks of other zones, and the names that glibc 2.36 lacks. */
#include "harness.h"
#include "workers.h"
#include "zones.h"

#include <malloc.h>

void free_sized(void *block, size_t size);
void free_aligned_sized(void *block, size_t alignment, size_t size);

TEST(free_and_realloc_find_a_blocks_zone)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        void *block = malloc_zone_malloc(zone, size);
        assert_int_equal(malloc_usable_size(block), malloc_size(block));
        block = realloc(block, 2 * size);
        expect_block(zone, block, 2 * size);
        free(block);
        run_in_new_thread(free, malloc_zone_malloc(zone, size));
    }
    expect_empty(zone);
}

TEST(sized_frees_release_the_block)
{
    FOR_EACH_TIER(size) {
        void *block = malloc(size - 1);
        free_sized(block, size - 1);
        assert_int_equal(malloc_size(block), 0);
        block = aligned_alloc(256, size);
        free_aligned_sized(block, 256, size);
        assert_int_equal(malloc_size(block), 0);
    }
    free_sized(NULL, 0);
}

TEST(trim_says_whether_it_gave_anything_back)
{
    free_chain(free, allocate_chain(malloc, 256, 2 * MIB));
    assert_int_equal(malloc_trim(0), 1);
    assert_int_equal(malloc_trim(0), 0);
}

SCENARIO(check_that_malloc_scribbles)
{
    FOR_EACH_TIER(size) {
        expect_filled(malloc(size), size, 0xAA);
        expect_filled(calloc(1, size), size, 0);
    }
    void *block = malloc(SLOT_SIZE);
    uintptr_t address = (uintptr_t)block;
    free(block);
    expect_filled((void *)address, SLOT_SIZE, 0x55);
}

TEST(the_drop_in_scribbles_when_asked_to)
{
    expect_success(run_scenario(check_that_malloc_scribbles, "MallocScribble=1"));
}
