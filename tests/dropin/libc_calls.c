/* The C library's allocation calls at their edges. */
#include "blocks.h"
#include "harness.h"
#include "memory_use.h"
#include "platform.h"
#include "subject.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

static void expect_served_then_free(void *block, size_t alignment, size_t size)
{
    assert_aligned(block, alignment);
    expect_served(block, size);
    free(block);
}

TEST(every_allocating_call_is_served)
{
    size_t page = system_page_size();
    FOR_EACH_TIER(size) {
        expect_served_then_free(malloc(size), 16, size);
        expect_served_then_free(calloc(size, 1), 16, size);
        expect_served_then_free(realloc(NULL, size), 16, size);
        expect_served_then_free(reallocarray(malloc(8), size / 8, 8), 16, size);
        expect_served_then_free(valloc(size), page, size);
        expect_served_then_free(pvalloc(size), page, (size + page - 1) & -page);
        expect_served_then_free(memalign(128, size), 128, size);
        expect_served_then_free(aligned_alloc(64, size + 1), 64, size + 1);
    }
    assert_int_equal(malloc_usable_size(NULL), 0);
}

TEST(what_the_c_library_allocates_for_its_caller_is_served)
{
    expect_served_then_free(strdup("copied"), 16, 7);
    static char text[5000];
    memset(text, 'x', sizeof text);
    FILE *file = fmemopen(text, sizeof text, "r");
    char *line = NULL;
    size_t capacity = 0;
    assert_int_equal(getline(&line, &capacity, file), sizeof text);
    expect_served_then_free(line, 16, capacity);
    fclose(file);
}

TEST(memalign_rounds_an_odd_alignment_up)
{
    /* Volatile, because clang rejects these as constants. */
    static const volatile size_t asked[] = {0, 4, 96, 96, 96, 96};
    for (size_t index = 0; index < LENGTH_OF(asked); index++) {
        void *block = memalign(asked[index], 24);
        assert_aligned(block, asked[index] > 64 ? 128 : 16);
    }
}

TEST(aligned_blocks_up_to_a_gibibyte_are_aligned_owned_and_resizable)
{
    for (size_t alignment = 8; alignment <= GIB; alignment *= 2) {
        const size_t sizes[] = {1, alignment - 1, alignment, alignment + 1, 2 * alignment};
        for (size_t index = 0; index < LENGTH_OF(sizes); index++) {
            size_t size = sizes[index];
            size_t kept = size < 4 * KIB ? size : 4 * KIB;
            void *block = NULL;
            assert_int_equal(posix_memalign(&block, alignment, size), 0);
            assert_aligned(block, alignment);
            expect_served(block, size);
            ((char *)block)[size - 1] = 1;
            write_sequence(block, kept);
            size_t new_size = size < MIB ? 3 * size + 100 : 5000;
            block = realloc(block, new_size);
            expect_sequence(block, kept);
            expect_served_then_free(block, 16, new_size);
        }
    }
    expect_sound_heap();
}

TEST(posix_memalign_refuses_a_bad_alignment_and_leaves_the_result_alone)
{
    static const size_t alignments[] = {0, 4, 24};
    for (size_t index = 0; index < LENGTH_OF(alignments); index++) {
        void *block = &block;
        assert_int_equal(posix_memalign(&block, alignments[index], 48), EINVAL);
        assert_ptr_equal(block, &block);
    }
}

TEST(impossible_sizes_give_enomem_and_keep_the_old_block)
{
    void *old = malloc(100);
    write_sequence(old, 100);
    FOR_EACH_IMPOSSIBLE_SIZE(size) {
        void *block = NULL;
        assert_fails_with(ENOMEM, malloc(size));
        assert_fails_with(ENOMEM, calloc(1, size));
        assert_fails_with(ENOMEM, calloc(size, size));
        assert_fails_with(ENOMEM, valloc(size));
        assert_fails_with(ENOMEM, pvalloc(size));
        assert_fails_with(ENOMEM, memalign(4096, size));
        assert_fails_with(ENOMEM, aligned_alloc(GIB, size));
        assert_int_equal(posix_memalign(&block, 64, size), ENOMEM);
        assert_fails_with(ENOMEM, realloc(old, size));
        assert_fails_with(ENOMEM, reallocarray(old, size, 256));
    }
    expect_sequence(old, 100);
    expect_served_then_free(old, 16, 100);
}

TEST(size_zero_gives_distinct_blocks_and_resizing_to_zero_frees)
{
    size_t baseline = resident_bytes();
    for (size_t round = 0; round < scaled(500000); round++) {
        void *first = malloc(0);
        void *second = realloc(NULL, 0);
        assert_true(first && second && first != second);
        assert_null(realloc(first, 0));
        assert_null(realloc(second, 0));
    }
    expect_memory_at_most("growth", resident_growth_since(baseline), MIB);
}

TEST(calloc_clears_locked_memory_that_a_purge_could_not_drop)
{
    enum { COUNT = 1500, SIZE = 1000 };
    static void *blocks[COUNT];
    for (size_t index = 0; index < COUNT; index++) {
        fill_block(blocks[index] = malloc(SIZE), SIZE, 0xFF);
        if (mlock(blocks[index], SIZE) != 0)
            skip_test("this user may not lock 2 MiB");
    }
    errno = EDOM;
    for (size_t index = 0; index < COUNT; index++)
        free(blocks[index]);
    assert_int_equal(errno, EDOM);
    malloc_trim(0);
    expect_filled(calloc(1, RUN_SIZE), RUN_SIZE, 0);
    for (size_t index = 0; index < 4 * COUNT; index++)
        expect_filled(calloc(1, SIZE / 2), SIZE / 2, 0);
}

TEST(calloc_of_a_gibibyte_touches_almost_nothing)
{
    for (int round = 0; round < 2; round++) {
        size_t baseline = resident_bytes();
        char *block = calloc(1, GIB);
        expect_memory_at_most("growth", resident_growth_since(baseline), 4 * MIB);
        for (size_t offset = 0; offset < GIB; offset += 128 * MIB) {
            expect_filled(block + offset, 64 * KIB, 0);
            fill_block(block + offset, 64 * KIB, 0xFF);
        }
        free(block);
    }
}

TEST(mallinfo2_follows_the_bytes_in_use)
{
    FOR_EACH_TIER(size) {
        struct mallinfo2 before = mallinfo2();
        void *chain = allocate_chain(malloc, size, MIB);
        struct mallinfo2 during = mallinfo2();
        free_chain(free, chain);
        struct mallinfo2 after = mallinfo2();
        size_t in_use = during.uordblks + during.hblkhd;
        assert_at_least(in_use - before.uordblks - before.hblkhd, MIB);
        assert_at_least(in_use - after.uordblks - after.hblkhd, MIB - 16 * KIB);
        assert_at_least(during.arena + during.hblkhd, in_use);
    }
}

/* With a batch of the smallest class ready, a size that rounds to 0 must not be served from it. */
TEST(aligned_calls_keep_their_edges_when_small_blocks_are_at_hand)
{
    volatile size_t too_large = SIZE_MAX - 8;
    void *block = malloc(16);
    assert_int_equal(posix_memalign(&block, 64, too_large), ENOMEM);
    assert_null(aligned_alloc(16, too_large));
    assert_null(pvalloc(too_large));
    free(block);
    for (size_t alignment = 32; alignment <= 64 * KIB; alignment *= 2) {
        assert_int_equal(posix_memalign(&block, alignment, 0), 0);
        assert_aligned(block, alignment);
    }
}
