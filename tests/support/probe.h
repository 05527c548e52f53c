/* For programs that a test runs and that cannot link cmocka: static ones, and those whose start-up
 * is the subject. */
#ifndef TESTS_PROBE_H
#define TESTS_PROBE_H

#include <stdio.h>
#include <unistd.h>

#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition);              \
            _exit(1);                                                                              \
        }                                                                                          \
    } while (0)

#endif
