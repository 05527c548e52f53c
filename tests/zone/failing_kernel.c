/* System calls that fail. */
#include "fake_kernel.h"
#include "harness.h"
#include "platform.h"
#include "workers.h"
#include "zones.h"

#include <stdio.h>

/* An allocation may fail, but only as a shortage, and only once the kernel has refused. */
static bool succeeded(const void *result)
{
    if (!result) {
        assert_int_equal(errno, ENOMEM);
        assert_at_least(fake_kernel_refusal_count(), 1);
    }
    errno = 0;
    return result != NULL;
}

static void grow_through_the_tiers(void *zone)
{
    void *block = NULL;
    FOR_EACH_TIER(size) {
        void *grown = malloc_zone_realloc(zone, block, size);
        if (succeeded(grown) && !block)
            write_sequence(grown, 16);
        block = grown ? grown : block;
        if (block)
            expect_sequence(block, 16);
        void *aligned = malloc_zone_memalign(zone, 8 * MIB, size);
        if (succeeded(aligned))
            expect_block(zone, aligned, size);
    }
    if (malloc_size(block) >= MAPPING_SIZE) {
        void *remapped = malloc_zone_memalign(zone, 8 * MIB, MIB);
        if (succeeded(remapped))
            succeeded(malloc_zone_realloc(zone, remapped, 2 * MAPPING_SIZE));
    }
    malloc_zone_free(zone, block);
}

static void ask_for_everything(void)
{
    errno = 0;
    succeeded(zonealloc_calloc(1, SLOT_SIZE));
    for (int number = 0; number < 150; number++) {
        malloc_zone_t *zone = malloc_create_zone(0, 0);
        if (!succeeded(zone))
            continue;
        malloc_set_zone_name(zone, "named");
        succeeded(malloc_zone_malloc(zone, SLOT_SIZE));
    }
    grow_through_the_tiers(malloc_zones[malloc_num_zones - 1]);
    run_in_new_thread(grow_through_the_tiers, malloc_zones[malloc_num_zones - 1]);
    for (int number = 0; number < 200; number++)
        succeeded(zonealloc_malloc(MIB));
}

typedef struct {
    size_t allowed;
    size_t refused;
    bool reached;
} trial_t;

static void run_trial(void *context)
{
    trial_t *trial = context;
    fake_kernel_refuse(CALLS_THAT_GROW, trial->allowed, trial->refused);
    ask_for_everything();
    trial->reached = fake_kernel_refusal_count() > 0;
    fake_kernel_stop_refusing();
    assert_true(malloc_zone_check(NULL));
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size)
        expect_block(zone, malloc_zone_malloc(zone, size), size);
}

static void refuse_from_each_call(size_t refused)
{
    size_t step = HAS_SHADOW_MEMORY ? 5 : 1;
    trial_t *trial = share_with_children(sizeof *trial);
    for (*trial = (trial_t){0, refused, true}; trial->reached; trial->allowed += step) {
        outcome_t outcome = run_in_child(run_trial, trial);
        if (outcome.status != 0)
            printf("with %zu calls allowed\n", trial->allowed);
        expect_success(outcome);
    }
    assert_at_least(trial->allowed, 5);
}

TEST(any_one_mapping_can_fail)
{
    refuse_from_each_call(1);
}

TEST(every_mapping_from_any_point_on_can_fail_and_the_heap_recovers)
{
    refuse_from_each_call(FOR_EVER);
}

static void free_keeping_errno(void *block)
{
    errno = EDOM;
    zonealloc_free(block);
    assert_int_equal(errno, EDOM);
}

TEST(free_leaves_errno_alone_when_memory_cannot_be_given_back)
{
    fake_kernel_refuse(CALLS_THAT_RELEASE, 0, FOR_EVER);
    FOR_EACH_TIER(size) {
        void *chain = allocate_chain(zonealloc_malloc, size, size < MIB ? MIB : 50 * MIB);
        fake_kernel_advance_clock(60000);
        free_chain(free_keeping_errno, chain);
    }
    free_keeping_errno(zonealloc_malloc(GIB));
    assert_at_least(fake_kernel_refusal_count(), 1);
    expect_empty(malloc_default_zone());
}

TEST(memory_that_could_not_be_purged_or_unmapped_is_not_taken_for_zero)
{
    fake_kernel_refuse(CALLS_THAT_RELEASE, 0, FOR_EVER);
    for (int round = 0; round < 3; round++) {
        FOR_EACH_TIER(size) {
            group_t *group = new_group(create_zone(), size);
            allocate_zeroed_group(group);
            thin_group(group);
            malloc_destroy_zone(group->zone);
            assert_int_equal(malloc_zone_pressure_relief(NULL, 0), 0);
            assert_int_equal(malloc_size(group->blocks[0]), 0);
            assert_true(malloc_zone_check(NULL));
        }
    }
    assert_at_least(fake_kernel_refusal_count(), 1);
}

TEST(a_mapping_is_resized_by_copying_when_it_cannot_be_remapped)
{
    void *block = zonealloc_malloc(MAPPING_SIZE);
    write_sequence(block, MAPPING_SIZE);
    fake_kernel_refuse(CALL_REMAP | CALL_UNMAP, 0, FOR_EVER);
    block = zonealloc_realloc(block, 4 * MAPPING_SIZE);
    expect_block(malloc_default_zone(), block, 4 * MAPPING_SIZE);
    block = zonealloc_realloc(block, MAPPING_SIZE);
    expect_sequence(block, MAPPING_SIZE);
    zonealloc_free(block);
    assert_at_least(fake_kernel_refusal_count(), 1);
    expect_empty(malloc_default_zone());
}
