/* With -Dmemory_checkers=true, Valgrind and AddressSanitizer see the blocks inside zones. The
 * environment names the two builds of checked_program.c. */
#include "blocks.h"
#include "harness.h"

#include <stdio.h>

/* One that leaves slack in its slot, one that fills it, and a run of pages. */
static const char *const sizes[] = {"41", "48", "200000"};

static outcome_t run_under_valgrind(const char *error, const char *size)
{
    return run_tool(ARGUMENTS("valgrind", "--quiet", "--error-exitcode=9", "--leak-check=full",
                              getenv("PLAIN_PROGRAM"), error, size),
                    NULL);
}

static outcome_t run_with_address_sanitizer(const char *error, const char *size)
{
    return run_tool(ARGUMENTS(getenv("SANITIZED_PROGRAM"), error, size),
                    "ASAN_OPTIONS=detect_leaks=0");
}

/* A NULL `report` expects the run to be clean. */
static void expect_finding(outcome_t (*run)(const char *, const char *), const char *error,
                           const char *report)
{
    for (size_t index = 0; index < LENGTH_OF(sizes); index++) {
        printf("%s, %s bytes\n", error, sizes[index]);
        outcome_t outcome = run(error, sizes[index]);
        if (report) {
            expect_text(outcome.errors, report);
            assert_int_not_equal(outcome.status, 0);
        } else {
            expect_success(outcome);
        }
    }
}

TEST(valgrind_accepts_correct_use)
{
    expect_finding(run_under_valgrind, "none", NULL);
}

TEST(valgrind_sees_an_overflow)
{
    expect_finding(run_under_valgrind, "overflow", "Invalid write of size 1");
}

TEST(valgrind_sees_a_use_after_free_or_destroy)
{
    expect_finding(run_under_valgrind, "use_after_free", "Invalid write of size 1");
    expect_finding(run_under_valgrind, "use_after_destroy", "Invalid write of size 1");
}

TEST(valgrind_sees_a_leak)
{
    expect_finding(run_under_valgrind, "leak", "definitely lost");
}

TEST(address_sanitizer_accepts_correct_use)
{
    expect_finding(run_with_address_sanitizer, "none", NULL);
}

TEST(address_sanitizer_sees_an_overflow)
{
    expect_finding(run_with_address_sanitizer, "overflow", "WRITE of size 1");
}

TEST(address_sanitizer_sees_a_use_after_free_or_destroy)
{
    expect_finding(run_with_address_sanitizer, "use_after_free", "WRITE of size 1");
    expect_finding(run_with_address_sanitizer, "use_after_destroy", "WRITE of size 1");
}
