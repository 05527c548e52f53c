/* Runs each TEST as a cmocka test in a process of its own, with a time limit.
 *
 * A test program takes two optional arguments: the stem of a source file, to run only its tests,
 * and a pattern for the test's name. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "assertions.h"
#include "process.h"

#include <stdbool.h>

typedef void case_body_t(void);

void register_case(const char *file, const char *name, case_body_t *body, bool is_test);

#define DEFINE_CASE(name, is_test)                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_case(__FILE__, #name, name, is_test);                                             \
    }                                                                                              \
    static void name(void)

#define TEST(name) DEFINE_CASE(name, true)

/* Code that a test runs in a newly executed copy of the program, for what is read at start-up. */
#define SCENARIO(name) DEFINE_CASE(name, false)

/* `setting` is NAME=value for the environment, or NULL. */
outcome_t run_scenario(case_body_t *scenario, const char *setting);

_Noreturn void skip_test(const char *reason);

#endif
