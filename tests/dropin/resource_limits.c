/* A process that starts under a limit on its address space or its data. */
#include "blocks.h"
#include "harness.h"
#include "platform.h"
#include "subject.h"

#include <stdio.h>
#include <sys/resource.h>

#define LIMIT (256 * MIB)

static void exhaust_and_release(size_t size)
{
    void *chain = NULL;
    size_t total = 0;
    errno = 0;
    for (void **block; (block = malloc(size)); chain = block) {
        *block = chain;
        total += size;
        assert_at_most(total, LIMIT);
    }
    assert_int_equal(errno, ENOMEM);
    for (void *next; chain; chain = next) {
        next = *(void **)chain;
        free(chain);
    }
    printf("blocks of %zu bytes reached %zu MiB\n", size, total / MIB);
    assert_at_least(total, LIMIT * 3 / 4);
}

SCENARIO(exhaust_with_one_size_after_another)
{
    static const size_t sizes[] = {256, 110 * MIB, 16 * KIB, MIB, 20 * MIB, 2048};
    for (size_t index = 0; index < LENGTH_OF(sizes); index++)
        exhaust_and_release(sizes[index]);
    expect_sound_heap();
}

static void run_under_limit(int resource)
{
    if (IS_EMULATED)
        skip_test("qemu ignores memory limits");
    assert_int_equal(setrlimit(resource, &(struct rlimit){LIMIT, LIMIT}), 0);
    outcome_t outcome = run_scenario(exhaust_with_one_size_after_another, NULL);
    fputs(outcome.output, stdout);
    expect_success(outcome);
}

TEST(most_of_a_limited_address_space_is_usable_by_one_size_after_another)
{
    run_under_limit(RLIMIT_AS);
}

TEST(most_of_a_limited_data_size_is_usable_by_one_size_after_another)
{
    run_under_limit(RLIMIT_DATA);
}
