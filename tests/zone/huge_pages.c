/* Which memory gets huge pages, and what they may cost. */
#include "fake_kernel.h"
#include "harness.h"
#include "kernel.h"
#include "memory_use.h"
#include "platform.h"
#include "workers.h"
#include "zones.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>

static bool huge_pages_can_be_forced(void)
{
    char *start = mmap(NULL, 4 * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(start, 4 * MIB, MADV_HUGEPAGE);
    size_t baseline = resident_bytes();
    start[-(uintptr_t)start % (2 * MIB)] = 1;
    return resident_growth_since(baseline) >= 2 * MIB;
}

static void hold_one_block_per_class(void *unused)
{
    (void)unused;
    for (unsigned size_class = 0; size_class < zonealloc_class_count() - 1; size_class++)
        fill_block(zonealloc_malloc(zonealloc_class_size(size_class)), 16, 1);
}

static void measure_sparse_threads(void *growth)
{
    static worker_t workers[64];
    size_t baseline = resident_bytes();
    for (size_t index = 0; index < LENGTH_OF(workers); index++) {
        worker_start(&workers[index]);
        worker_run(&workers[index], hold_one_block_per_class, NULL);
    }
    *(size_t *)growth = resident_growth_since(baseline);
}

static void require_huge_pages(void)
{
    if (!MEMORY_IS_MEASURABLE || !huge_pages_can_be_forced())
        skip_test("huge pages cannot be had or measured here");
}

TEST(huge_pages_everywhere_do_not_bloat_a_sparse_heap)
{
    require_huge_pages();
    size_t *growth = share_with_children(2 * sizeof *growth);
    fake_kernel_force_huge_pages();
    expect_success(run_in_child(measure_sparse_threads, &growth[0]));
    assert_int_equal(prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0), 0);
    expect_success(run_in_child(measure_sparse_threads, &growth[1]));
    expect_memory_at_most("64 sparse threads, against 1.5 times their size without huge pages",
                          growth[0], growth[1] * 3 / 2);
}

#define TABLE_SIZE (16 * MIB)
#define FILLED_SIZE (4 * MIB)

static char *touch_sparse_table(size_t spacing)
{
    /* Not calloc, which would make recycled memory resident by clearing it. */
    char *table = zonealloc_malloc(TABLE_SIZE);
    for (size_t offset = 0; offset < TABLE_SIZE; offset += spacing)
        table[offset] = 1;
    return table;
}

static size_t growth_from_ten_tables(size_t spacing)
{
    malloc_zone_pressure_relief(NULL, 0);
    size_t baseline = resident_bytes();
    for (int table = 0; table < 10; table++)
        touch_sparse_table(spacing);
    return resident_growth_since(baseline);
}

static void fill_and_free_a_block(void)
{
    zonealloc_free(memset(zonealloc_malloc(FILLED_SIZE), 1, FILLED_SIZE));
}

TEST(a_filled_block_earns_huge_pages_for_four_times_its_size)
{
    require_huge_pages();
    size_t sparse = growth_from_ten_tables(2 * MIB);
    expect_memory_at_most("sparse tables", sparse, 100 * kernel_page_size() + MIB);
    fill_and_free_a_block();
    size_t growth = growth_from_ten_tables(2 * MIB);
    assert_at_least(growth, sparse + MIB);
    expect_memory_at_most("sparse tables after a filled block", growth,
                          sparse + 4 * FILLED_SIZE + MIB);
}

TEST(the_ends_of_a_large_block_never_get_huge_pages)
{
    require_huge_pages();
    fill_and_free_a_block();
    expect_memory_at_most("tables touched at both ends", growth_from_ten_tables(TABLE_SIZE - 1),
                          MIB);
}

TEST(freeing_a_sparse_block_forfeits_the_huge_pages_earned)
{
    require_huge_pages();
    char *table = touch_sparse_table(2 * MIB);
    fill_and_free_a_block();
    zonealloc_free(table);
    expect_memory_at_most("sparse tables", growth_from_ten_tables(2 * MIB),
                          100 * kernel_page_size() + MIB);
}

static void expect_no_earnings_from(job_t *job, void *context)
{
    size_t baseline = resident_bytes();
    for (int round = 0; round < 10; round++) {
        job(context);
        touch_sparse_table(2 * MIB);
    }
    expect_memory_at_most("sparse tables after one filled block", resident_growth_since(baseline),
                          4 * FILLED_SIZE + 100 * kernel_page_size() + MIB);
}

static void free_an_untouched_block(void *unused)
{
    (void)unused;
    zonealloc_free(zonealloc_malloc(FILLED_SIZE));
}

TEST(the_old_contents_of_a_recycled_block_earn_nothing)
{
    require_huge_pages();
    void *filled = memset(zonealloc_malloc(FILLED_SIZE), 1, FILLED_SIZE);
    /* A neighbour keeps the tables out of the filled block's place. */
    assert_non_null(zonealloc_malloc(256 * KIB));
    zonealloc_free(filled);
    expect_no_earnings_from(free_an_untouched_block, NULL);
}

static void halve_and_regrow(void *block)
{
    assert_ptr_equal(zonealloc_realloc(block, FILLED_SIZE / 2), block);
    assert_ptr_equal(zonealloc_realloc(block, FILLED_SIZE), block);
}

TEST(a_block_that_is_resized_again_and_again_earns_once)
{
    require_huge_pages();
    expect_no_earnings_from(halve_and_regrow,
                            memset(zonealloc_malloc(FILLED_SIZE), 1, FILLED_SIZE));
}

static void free_block(void *block)
{
    zonealloc_free(block);
}

TEST(a_large_block_can_be_freed_where_it_cannot_be_read)
{
    if (IS_EMULATED)
        skip_test("the emulator answers madvise without asking the kernel");
    char *block = memset(zonealloc_malloc(FILLED_SIZE), 1, FILLED_SIZE);
    assert_int_equal(madvise(block, FILLED_SIZE, MADV_DONTFORK), 0);
    expect_success(run_in_child(free_block, block));
    assert_int_equal(mprotect(block, FILLED_SIZE, PROT_NONE), 0);
    zonealloc_free(block);
    assert_int_equal(malloc_size(block), 0);
}
