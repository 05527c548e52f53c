/* The fast paths' instruction counts, refills and the calling loop included. */
#include "blocks.h"
#include "harness.h"
#include "platform.h"

#include <stdio.h>
#include <string.h>

/* Per allocation and free of 48 bytes, a little above what gcc 12 gives. On x86-64 clang 14 needs
 * fewer. The emulator's counts vary by about 2%. */
static const struct {
    const char *loop;
    size_t on_x86_64;
    size_t on_arm64;
} budgets[] = {
    {"calloc", 82, 101},
    {"malloc", 74, 94},
    {"zone_calloc", 102, 130},
};

#ifdef __aarch64__
#define ON_THIS_ARCHITECTURE on_arm64
#else
#define ON_THIS_ARCHITECTURE on_x86_64
#endif

/* qemu, told to step singly, logs a line for each instruction. */
static size_t count_under_emulator(const char *loop, const char *rounds)
{
    setenv("QEMU_SINGLESTEP", "1", 1);
    setenv("QEMU_ONE_INSN_PER_TB", "1", 1);
    setenv("QEMU_LOG", "exec,nochain", 1);
    outcome_t outcome = run_built_program(ARGUMENTS(LOOP_PROGRAM, loop, rounds), NULL);
    assert_int_equal(outcome.status, 0);
    size_t lines = 0;
    for (const char *rest = outcome.errors; (rest = strchr(rest, '\n')); rest++)
        lines++;
    return lines;
}

static size_t count_under_callgrind(const char *loop, const char *rounds)
{
    static const char label[] = "Collected : ";
    outcome_t outcome =
        run_tool(ARGUMENTS("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null",
                           LOOP_PROGRAM, loop, rounds),
                 NULL);
    expect_success(outcome);
    expect_text(outcome.errors, label);
    return strtoul(strstr(outcome.errors, label) + strlen(label), NULL, 10);
}

TEST(the_fast_paths_stay_within_their_budgets)
{
    if (getenv("QEMU_CPU") || getenv("QEMU_PAGESIZE"))
        skip_test("the budgets are for the emulator's default processor");
    size_t (*count)(const char *, const char *) =
        IS_EMULATED ? count_under_emulator : count_under_callgrind;
    size_t overruns = 0;
    for (size_t index = 0; index < LENGTH_OF(budgets); index++) {
        const char *loop = budgets[index].loop;
        /* The difference between two lengths leaves out start-up and the first, untouched page. */
        double each = (double)(count(loop, "4200") - count(loop, "1470")) / 2730;
        size_t budget = budgets[index].ON_THIS_ARCHITECTURE;
        printf("%s and free: %.1f instructions (budget %zu)\n", loop, each, budget);
        assert_true(each > 10);
        overruns += each > (double)budget;
    }
    assert_int_equal(overruns, 0);
}
