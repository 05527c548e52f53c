/* Runs the probe programs of this folder, each way that a program can take on the drop-in. */
#include "blocks.h"
#include "harness.h"
#include "memory_use.h"
#include "platform.h"

#include <string.h>

#define PROBE(name) PROBE_FOLDER "/" name

static const char preload[] = "LD_PRELOAD=" OVERRIDE_LIBRARY;

/* A probe prints who served it, and that it got to its end. */
static void expect_report(const char *probe, const char *setting, const char *report)
{
    outcome_t outcome = run_built_program(ARGUMENTS(probe), setting);
    expect_success(outcome);
    assert_string_equal(outcome.output, report);
}

TEST(a_plain_program_is_served_by_glibc_and_by_the_drop_in_when_preloaded)
{
    expect_report(PROBE("family_plain"), NULL, "glibc\n");
    expect_report(PROBE("family_plain"), preload, "zonealloc\n");
}

TEST(a_program_that_links_both_libraries_in_either_order_has_one_allocator)
{
    expect_report(PROBE("family_override_first"), NULL, "zonealloc\n");
    expect_report(PROBE("family_zones_first"), NULL, "zonealloc\n");
    expect_report(PROBE("family_zones_first"), preload, "zonealloc\n");
}

TEST(the_zone_library_alone_leaves_malloc_to_glibc_until_the_drop_in_is_preloaded)
{
    expect_report(PROBE("family_zones_only"), NULL, "glibc\n");
    expect_report(PROBE("family_zones_only"), preload, "zonealloc\n");
}

TEST(a_program_that_links_the_archive_is_served_with_a_shared_or_a_static_c_library)
{
    expect_report(PROBE("family_archive"), NULL, "zonealloc\n");
    expect_report(PROBE("family_static"), NULL, "zonealloc\n");
}

TEST(allocation_works_before_constructors_and_after_main)
{
    expect_report(PROBE("start_and_exit"), NULL, "glibc\nlibrary destructor\n");
    expect_report(PROBE("start_and_exit"), preload, "zonealloc\nlibrary destructor\n");
    expect_report(PROBE("start_and_exit_linked"), NULL, "zonealloc\nlibrary destructor\n");
}

TEST(cxx_new_is_served_and_fails_as_the_standard_says)
{
    if (access(PROBE("new_plain"), X_OK) != 0)
        skip_test("there is no C++ compiler");
    expect_report(PROBE("new_plain"), NULL, "glibc\n");
    expect_report(PROBE("new_plain"), preload, "zonealloc\n");
    expect_report(PROBE("new_linked"), NULL, "zonealloc\n");
    expect_report(PROBE("new_static"), NULL, "zonealloc\n");
}

/* The least of several runs: how much of a library is mapped in varies with its address. */
static size_t resident_size_of_cat(const char *setting)
{
    size_t least = SIZE_MAX;
    for (int run = 0; run < 15; run++) {
        outcome_t outcome = run_tool(ARGUMENTS("cat", "/proc/self/smaps_rollup"), setting);
        assert_string_equal(outcome.errors, "");
        expect_text(outcome.output, "Rss:");
        size_t bytes = strtoul(strstr(outcome.output, "Rss:") + 4, NULL, 10) * KIB;
        least = bytes < least ? bytes : least;
    }
    return least;
}

TEST(a_program_that_allocates_almost_nothing_gains_little_memory)
{
    if (!MEMORY_IS_MEASURABLE || IS_SANITIZED)
        skip_test("the resident size is not the allocator's alone");
    size_t plain = resident_size_of_cat(NULL);
    size_t preloaded = resident_size_of_cat(preload);
    expect_memory_at_most("gain", preloaded > plain ? preloaded - plain : 0, 512 * KIB);
}
