/* The variables of the environment that are read at start-up. */
#include "harness.h"
#include "workers.h"
#include "zones.h"

#include <stdio.h>
#include <string.h>

SCENARIO(check_scribbling)
{
    malloc_zone_t *const zones[] = {malloc_default_zone(), create_zone()};
    for (size_t round = 0; round < 2 * LENGTH_OF(zones); round++) {
        malloc_zone_t *zone = zones[round / 2];
        FOR_EACH_TIER(size) {
            if (size == MAPPING_SIZE && round > 0)
                continue;
            void *neighbour = malloc_zone_malloc(zone, size);
            void *block = round == 0 ? zonealloc_malloc(size) : malloc_zone_malloc(zone, size);
            expect_filled(block, size, 0xAA);
            if (round % 2)
                run_in_new_thread(zonealloc_free, block);
            else
                zonealloc_free(block);
            /* Larger blocks may have gone back to the kernel. */
            if (size <= RUN_SIZE)
                expect_filled(block, size, 0x55);
            malloc_zone_free(zone, neighbour);

            group_t *group = new_group(zone, size);
            allocate_zeroed_group(group);
            free_group(group);
        }
    }
    expect_filled(malloc_zone_memalign(zones[1], 128, 300), 300, 0xAA);
    char *grown = zonealloc_realloc(zonealloc_calloc(1, 32), 5000);
    expect_filled(grown, 32, 0);
    expect_filled(grown + 32, 5000 - 32, 0xAA);
}

TEST(scribbling_marks_new_and_freed_blocks_whatever_its_value)
{
    expect_success(run_scenario(check_scribbling, "MallocScribble=1"));
    expect_success(run_scenario(check_scribbling, "MallocScribble=0"));
}

SCENARIO(check_no_scribbling)
{
    expect_filled(zonealloc_malloc(RUN_SIZE), RUN_SIZE, 0);
}

TEST(a_variable_with_a_longer_name_is_no_switch)
{
    expect_success(run_scenario(check_no_scribbling, "MallocScribbleNot=1"));
}

SCENARIO(leave_one_block)
{
    malloc_zone_t *zone = create_zone();
    malloc_set_zone_name(zone, "leaky");
    void *kept = malloc_zone_malloc(zone, 208);
    void *freed = malloc_zone_malloc(zone, 208);
    malloc_zone_free(zone, freed);
    printf("%p %p", kept, freed);
}

TEST(nothing_is_printed_without_a_switch)
{
    outcome_t outcome = run_scenario(leave_one_block, NULL);
    expect_success(outcome);
    assert_string_equal(outcome.errors, "");
}

TEST(help_lists_the_switches_and_the_program_goes_on)
{
    outcome_t outcome = run_scenario(leave_one_block, "MallocHelp=1");
    expect_success(outcome);
    expect_text(outcome.errors, "MallocScribble");
    expect_text(outcome.errors, "MallocStatisticsAtExit");
    expect_text(outcome.output, "0x");
}

TEST(statistics_at_exit_name_the_zone_and_what_is_still_live)
{
    outcome_t outcome = run_scenario(leave_one_block, "MallocStatisticsAtExit=1");
    expect_success(outcome);
    char kept[32];
    char freed[32];
    assert_int_equal(sscanf(outcome.output, "%31s %31s", kept, freed), 2);
    expect_text(outcome.errors, "leaky");
    expect_text(outcome.errors, "208");
    expect_text(outcome.errors, kept);
    assert_null(strstr(outcome.errors, freed));
}
