/* Patterns of use that make some allocators waste memory, mappings or time. */
#include "blocks.h"
#include "harness.h"
#include "memory_use.h"
#include "platform.h"
#include "subject.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/resource.h>

TEST(a_heap_with_seventy_thousand_large_holes_needs_few_mappings)
{
    static void *blocks[140000];
    size_t count = scaled(LENGTH_OF(blocks));
    for (size_t index = 0; index < count; index++) {
        blocks[index] = malloc(100 * KIB + index % 7 * 512);
        assert_non_null(blocks[index]);
    }
    for (size_t index = 0; index < count; index += 2)
        free(blocks[index]);
    /* A tenth of the kernel's default vm.max_map_count. */
    printf("mappings: %zu\n", mapping_count());
    assert_at_most(mapping_count(), 6553);
    expect_sound_heap();
}

TEST(each_class_in_turn_reuses_the_memory_of_the_one_before)
{
    size_t total = scaled(64) * MIB;
    size_t baseline = resident_bytes();
    size_t peak = 0;
    FOR_EACH_SLOT_CLASS(size) {
        /* The request that fills its block, so that rounding is not counted as waste. */
        void *sample = malloc(size);
        size_t usable = malloc_usable_size(sample);
        free(sample);
        /* glibc's header is half of its smallest blocks. */
        if (subject_is_glibc && size < 128)
            continue;
        void *chain = allocate_chain(malloc, usable, total);
        size_t growth = resident_growth_since(baseline);
        peak = growth > peak ? growth : peak;
        free_chain(free, chain);
    }
    expect_memory_at_most("peak for 64 MiB live", peak, total + total / 4);
    expect_sound_heap();
}

TEST(growing_by_eight_bytes_at_a_time_moves_a_linear_number_of_bytes)
{
    size_t words = scaled(32) * MIB / sizeof(size_t);
    size_t *block = NULL;
    size_t moved_bytes = 0;
    for (size_t index = 0; index < words; index++) {
        uintptr_t before = (uintptr_t)block;
        block = realloc(block, (index + 1) * sizeof *block);
        assert_non_null(block);
        block[index] = index;
        moved_bytes += (uintptr_t)block != before ? index * sizeof *block : 0;
    }
    for (size_t index = 0; index < words; index++)
        assert_int_equal(block[index], index);
    printf("moved: %.1f times the final size\n", (double)moved_bytes / (double)words / 8);
    /* glibc moves often, but by remapping, which cannot be told from copying here. */
    if (!subject_is_glibc)
        assert_at_most(moved_bytes, 10 * words * sizeof *block);
    free(block);
}

TEST(a_huge_block_grows_without_a_second_copy_and_shrinks_to_less_memory)
{
    size_t half = scaled(256) * MIB;
    size_t baseline = resident_bytes();
    char *block = malloc(half);
    write_sequence(block, half);
    block = realloc(block, 2 * half);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    expect_memory_at_most("peak while growing", (size_t)usage.ru_maxrss * KIB, half + 16 * MIB);
    fill_block(block + half, half, 1);
    block = realloc(block, half);
    expect_memory_at_most("after shrinking", resident_growth_since(baseline), half + 8 * MIB);
    expect_sequence(block, half);
    free(block);
}
