/* Mistakes that fit no matrix, and the manner of the report. */
#include "harness.h"
#include "workers.h"
#include "zones.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

static const char *report_of(void (*mistake)(void *), void *context)
{
    outcome_t outcome = run_in_child(mistake, context);
    assert_true(WIFSIGNALED(outcome.status) && WTERMSIG(outcome.status) == SIGABRT);
    expect_text(outcome.errors, "zonealloc: ");
    return outcome.errors;
}

static void allocate_one(void *context)
{
    group_t *group = context;
    group->blocks[0] = malloc_zone_malloc(group->zone, group->size);
}

static void free_twice_after_the_owner_exited(void *context)
{
    group_t *group = context;
    run_in_new_thread(allocate_one, group);
    zonealloc_free(group->blocks[0]);
    zonealloc_free(group->blocks[0]);
}

static void free_after_reset(void *context)
{
    group_t *group = context;
    allocate_one(group);
    zonealloc_reset(group->zone);
    zonealloc_free(group->blocks[0]);
}

static void free_after_destroy(void *context)
{
    group_t *group = context;
    allocate_one(group);
    malloc_destroy_zone(group->zone);
    zonealloc_free(group->blocks[0]);
}

static void free_twice_in_one_batch(void *context)
{
    group_t *group = context;
    allocate_one(group);
    malloc_zone_batch_free(group->zone, (void *[]){group->blocks[0], group->blocks[0]}, 2);
}

static void free_a_block_that_was_never_handed_out(void *context)
{
    group_t *group = context;
    allocate_one(group);
    zonealloc_free((char *)group->blocks[0] + malloc_size(group->blocks[0]));
}

static void expect_caught_at_each_tier(void (*mistake)(void *))
{
    FOR_EACH_TIER(size)
        expect_text(report_of(mistake, new_group(create_zone(), size)), "free of ");
}

TEST(a_double_free_is_caught_after_the_blocks_thread_has_exited)
{
    expect_caught_at_each_tier(free_twice_after_the_owner_exited);
}

TEST(a_free_is_caught_after_a_reset)
{
    expect_caught_at_each_tier(free_after_reset);
}

TEST(a_free_is_caught_after_the_zone_was_destroyed)
{
    expect_caught_at_each_tier(free_after_destroy);
}

TEST(a_block_that_stands_twice_in_a_batch_is_caught)
{
    expect_caught_at_each_tier(free_twice_in_one_batch);
}

TEST(the_address_just_past_a_block_is_caught)
{
    expect_caught_at_each_tier(free_a_block_that_was_never_handed_out);
}

static size_t peak_before_mistake;

#ifdef __x86_64__
/* qemu 7.2 enters a signal handler with a misaligned stack. */
__attribute__((force_align_arg_pointer))
#endif
static void
compare_heap_on_abort(int signal_number)
{
    (void)signal_number;
    malloc_statistics_t statistics;
    malloc_zone_statistics(NULL, &statistics);
    _exit(statistics.max_size_in_use == peak_before_mistake ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void free_interior_pointer(void *zone)
{
    char *block = malloc_zone_malloc(zone, SLOT_SIZE);
    malloc_statistics_t statistics;
    malloc_zone_statistics(NULL, &statistics);
    peak_before_mistake = statistics.max_size_in_use;
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = compare_heap_on_abort}, NULL);
    zonealloc_free(block + 16);
    _exit(EXIT_FAILURE);
}

/* A crash handler may use the heap, so no lock may be held at the abort either. */
TEST(the_report_is_one_line_and_takes_no_memory)
{
    outcome_t outcome = run_in_child(free_interior_pointer, create_zone());
    expect_success(outcome);
    expect_text(outcome.errors, "interior pointer");
    assert_string_equal(strchr(outcome.errors, '\n'), "\n");
}
