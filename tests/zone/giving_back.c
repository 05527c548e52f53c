/* When the allocator calls the kernel, and when it must not. */
#include "fake_kernel.h"
#include "harness.h"
#include "memory_use.h"
#include "platform.h"
#include "workers.h"
#include "zones.h"

#include <stdatomic.h>

static void fill_and_free(void *total)
{
    free_chain(zonealloc_free, allocate_chain(zonealloc_malloc, 256, *(size_t *)total));
}

static void keep_allocating_for_ten_seconds(size_t size, size_t total)
{
    for (int tick = 0; tick < 1000; tick++) {
        fake_kernel_advance_clock(10);
        free_chain(zonealloc_free, allocate_chain(zonealloc_malloc, size, total));
    }
}

static void expect_decay_while_allocating(size_t size, size_t bytes_per_tick)
{
    size_t total = scaled(256) * MIB;
    size_t baseline = resident_bytes();
    worker_t sleeper;
    worker_start(&sleeper);
    worker_run(&sleeper, fill_and_free, &total);
    keep_allocating_for_ten_seconds(size, bytes_per_tick);
    expect_memory_at_most("left after ten seconds", resident_growth_since(baseline), total / 10);
    worker_stop(&sleeper);
    expect_empty(malloc_default_zone());
}

TEST(what_a_sleeping_thread_freed_goes_back_while_a_few_small_blocks_come_and_go)
{
    expect_decay_while_allocating(SLOT_SIZE, 200 * SLOT_SIZE);
}

TEST(what_a_sleeping_thread_freed_goes_back_while_large_blocks_come_and_go)
{
    expect_decay_while_allocating(RUN_SIZE, RUN_SIZE);
}

static size_t calls_in_loop(size_t size, size_t rounds)
{
    size_t calls = fake_kernel_call_count();
    for (size_t round = 0; round < rounds; round++) {
        fake_kernel_advance_clock(1);
        char *block = round % 2 ? zonealloc_malloc(size) : zonealloc_calloc(1, size);
        block[size - 1] = 1;
        zonealloc_free(block);
    }
    return fake_kernel_call_count() - calls;
}

/* The heap may grow once at each level, at any time until the loop has been over a whole page. So
 * where a short loop makes a call, it is warmed up fully, and a long one must make none. */
static void expect_no_calls_once_warm(size_t size)
{
    size_t page_of_rounds = 256 * KIB / size + 10;
    if (calls_in_loop(size, size <= LARGEST_SLOT_SIZE ? 130 : 20) == 0)
        return;
    calls_in_loop(size, page_of_rounds);
    size_t calls = calls_in_loop(size, 4 * page_of_rounds);
    if (calls != 0)
        fail_msg("%zu system calls for %zu bytes", calls, size);
}

static void loop_at_every_fill_level(void *context)
{
    size_t size = *(size_t *)context;
    /* One more block is held each time, so that some loops run at a page that is just full. */
    for (size_t held = 0; held < 160 * KIB || held < 3 * size; held += size) {
        expect_no_calls_once_warm(size);
        assert_non_null(zonealloc_malloc(size));
    }
}

TEST(a_warm_loop_makes_no_system_call_at_an_empty_heap_or_a_full_page)
{
    for (size_t size = IS_EMULATED ? 256 : 16; size <= 4 * MIB; size *= 2)
        expect_success(run_in_child(loop_at_every_fill_level, &size));
}

static worker_t bystander;
static _Thread_local bool is_purging;
static atomic_int purges_seen;

static void need_new_pages(void *unused)
{
    (void)unused;
    free_chain(zonealloc_free, allocate_chain(zonealloc_malloc, 1000, MIB));
    zonealloc_free(zonealloc_malloc(RUN_SIZE));
}

/* If the purging thread holds a lock that allocation needs, this never returns. */
static void let_the_bystander_allocate(void)
{
    if (is_purging && purges_seen++ < 5)
        worker_run(&bystander, need_new_pages, NULL);
}

TEST(other_threads_allocate_while_one_is_inside_a_purge)
{
    worker_start(&bystander);
    void *chain = allocate_chain(zonealloc_malloc, 1000, 16 * MIB);
    void *mapping = zonealloc_malloc(GIB);
    fake_kernel_before_release(let_the_bystander_allocate);
    is_purging = true;
    free_chain(zonealloc_free, chain);
    malloc_zone_pressure_relief(NULL, 0);
    assert_at_least(atomic_exchange(&purges_seen, 0), 1);
    zonealloc_free(mapping);
    malloc_zone_pressure_relief(NULL, 0);
    assert_at_least(purges_seen, 1);
    worker_stop(&bystander);
    expect_empty(malloc_default_zone());
}
