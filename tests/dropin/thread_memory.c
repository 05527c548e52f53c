/* Memory that threads hold, pass on and leave behind. */
#include "blocks.h"
#include "harness.h"
#include "memory_use.h"
#include "platform.h"
#include "subject.h"
#include "workers.h"

#include <limits.h>
#include <malloc.h>
#include <stdatomic.h>

static pthread_key_t key;
static atomic_size_t destructor_calls;

typedef struct {
    size_t round;
    char rest[200];
} farewell_t;

static void set_key(size_t round)
{
    farewell_t *farewell = calloc(1, sizeof *farewell);
    expect_filled(farewell, sizeof *farewell, 0);
    farewell->round = round;
    pthread_setspecific(key, farewell);
}

static void allocate_in_destructor(void *value)
{
    size_t round = ((farewell_t *)value)->round;
    free(value);
    destructor_calls++;
    free_chain(free, allocate_chain(malloc, 16 << 2 * round, 2 * KIB));
    if (round < PTHREAD_DESTRUCTOR_ITERATIONS)
        set_key(round + 1);
}

static void start_farewells(void *unused)
{
    (void)unused;
    set_key(1);
}

static void expect_flat_over_many_threads(job_t *job, void (*destructor)(void *))
{
    size_t threads = scaled(10000);
    free(malloc(1));
    assert_int_equal(pthread_key_create(&key, destructor), 0);
    size_t baseline = resident_bytes();
    for (size_t number = 0; number < threads; number++)
        run_in_new_thread(job, NULL);
    assert_int_equal(destructor_calls, threads * PTHREAD_DESTRUCTOR_ITERATIONS);
    expect_memory_at_most("growth", resident_growth_since(baseline), 2 * MIB);
    expect_sound_heap();
}

TEST(key_destructors_allocate_in_all_four_rounds_and_memory_stays_flat)
{
    expect_flat_over_many_threads(start_farewells, allocate_in_destructor);
}

static char rounds[PTHREAD_DESTRUCTOR_ITERATIONS];

static void allocate_in_last_round(void *value)
{
    char *round = value;
    destructor_calls++;
    if (round + 1 < rounds + sizeof rounds)
        pthread_setspecific(key, round + 1);
    else
        free_chain(free, allocate_chain(malloc, 100, KIB));
}

static void set_key_without_allocating(void *unused)
{
    (void)unused;
    pthread_setspecific(key, rounds);
}

/* No destructor that the allocator registers at that point is ever run. */
TEST(a_thread_that_first_allocates_in_its_last_destructor_round_leaves_nothing)
{
    expect_flat_over_many_threads(set_key_without_allocating, allocate_in_last_round);
}

static void fill_and_free(void *total)
{
    free_chain(free, allocate_chain(malloc, 256, *(size_t *)total));
}

TEST(trimming_from_another_thread_returns_what_a_sleeping_thread_freed)
{
    size_t total = scaled(256) * MIB;
    size_t baseline = resident_bytes();
    worker_t sleeper;
    worker_start(&sleeper);
    worker_run(&sleeper, fill_and_free, &total);
    malloc_trim(0);
    expect_memory_at_most("left", resident_growth_since(baseline), total / 10);
    worker_stop(&sleeper);
    expect_sound_heap();
}

#define LIVE_BYTES (8 * MIB)

typedef struct {
    size_t size;
    void *chain;
} delivery_t;

static void produce(void *context)
{
    delivery_t *delivery = context;
    delivery->chain = allocate_chain(malloc, delivery->size, LIVE_BYTES / 2);
}

static void consume(void *context)
{
    free_chain(free, ((delivery_t *)context)->chain);
}

/* One half of the live bytes is being made while the other is being freed. */
TEST(a_consumer_that_only_frees_keeps_memory_level)
{
    worker_t consumer;
    worker_start(&consumer);
    size_t baseline = resident_bytes();
    size_t peak = 0;
    delivery_t deliveries[2] = {{96, NULL}, {96, NULL}};
    for (size_t round = 0; round < scaled(60); round++) {
        worker_post(&consumer, consume, &deliveries[round % 2]);
        produce(&deliveries[1 - round % 2]);
        worker_wait(&consumer);
        size_t growth = resident_growth_since(baseline);
        peak = growth > peak ? growth : peak;
    }
    expect_memory_at_most("peak for 8 MiB live", peak, 2 * LIVE_BYTES + 8 * MIB);
    worker_stop(&consumer);
    expect_sound_heap();
}

static void consume_from_changing_producers(bool producers_exit)
{
    static worker_t producers[32];
    size_t count = scaled(LENGTH_OF(producers));
    size_t baseline = resident_bytes();
    for (size_t index = 0; index < count; index++) {
        delivery_t delivery = {.size = 64 + 16 * index};
        worker_start(&producers[index]);
        worker_run(&producers[index], produce, &delivery);
        if (producers_exit)
            worker_stop(&producers[index]);
        consume(&delivery);
    }
    /* A sleeping thread keeps its current page and two spare ones; in glibc, a whole arena. */
    size_t allowance = 8 * MIB + (producers_exit ? 0 : count * 256 * KIB);
    if (!subject_is_glibc || producers_exit)
        expect_memory_at_most("level for 4 MiB live", resident_growth_since(baseline),
                              LIVE_BYTES + allowance);
    expect_sound_heap();
}

TEST(memory_levels_off_when_each_producer_goes_to_sleep)
{
    consume_from_changing_producers(false);
}

TEST(memory_levels_off_when_each_producer_exits)
{
    consume_from_changing_producers(true);
}

static void leave_one_block(void *result)
{
    fill_block(*(void **)result = malloc(64), 64, 0x42);
}

TEST(short_threads_that_each_leave_a_block_cost_only_those_blocks)
{
    static void *blocks[20000];
    size_t count = scaled(LENGTH_OF(blocks));
    size_t baseline = resident_bytes();
    for (size_t index = 0; index < count; index++)
        run_in_new_thread(leave_one_block, &blocks[index]);
    expect_memory_at_most("growth for 1,250 KiB live", resident_growth_since(baseline), 4 * MIB);
    expect_disjoint(blocks, count, 64);
    for (size_t index = 0; index < count; index++) {
        expect_filled(blocks[index], 64, 0x42);
        free(blocks[index]);
    }
    expect_sound_heap();
}

static void hold_one_block_per_class(void *live_bytes)
{
    FOR_EACH_SLOT_CLASS(size) {
        fill_block(malloc(size), size, 0x42);
        *(size_t *)live_bytes += size;
    }
}

TEST(a_parked_thread_with_a_block_of_each_class_costs_a_bounded_amount)
{
    static worker_t workers[500];
    size_t count = scaled(LENGTH_OF(workers));
    for (size_t index = 0; index < count; index++)
        worker_start(&workers[index]);
    size_t baseline = resident_bytes();
    size_t live_bytes = 0;
    for (size_t index = 0; index < count; index++)
        worker_run(&workers[index], hold_one_block_per_class, &live_bytes);
    expect_memory_at_most("per thread, beyond its live bytes",
                          resident_growth_since(baseline + live_bytes) / count, 96 * KIB);
    for (size_t index = 0; index < count; index++)
        worker_stop(&workers[index]);
    expect_sound_heap();
}
