/* cmocka's assertions, usable from any thread and any child process. */
#ifndef TESTS_ASSERTIONS_H
#define TESTS_ASSERTIONS_H

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/* By default a failed assertion jumps back into the runner, which only its own thread may do. */
static inline void abort_on_failed_assertions(void)
{
    setenv("CMOCKA_TEST_ABORT", "1", 1);
}

#define assert_fails_with(error, allocation)                                                       \
    do {                                                                                           \
        errno = 0;                                                                                 \
        assert_null(allocation);                                                                   \
        assert_int_equal(errno, error);                                                            \
    } while (0)

#define assert_aligned(block, alignment)                                                           \
    do {                                                                                           \
        assert_non_null(block);                                                                    \
        assert_int_equal((uintptr_t)(block) % (alignment), 0);                                     \
    } while (0)

#define assert_at_least(value, minimum) assert_in_range(value, minimum, SIZE_MAX)
#define assert_at_most(value, maximum) assert_in_range(value, 0, maximum)

#endif
