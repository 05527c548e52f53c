/* The process's memory as the kernel counts it. Nothing here uses the heap. */
#ifndef TESTS_MEMORY_USE_H
#define TESTS_MEMORY_USE_H

#include <stddef.h>

/* Anonymous memory only: a forked child faults its code in again, which is no fault of the heap. */
size_t resident_bytes(void);

/* 0 if the process has shrunk. */
size_t resident_growth_since(size_t earlier_bytes);

size_t mapped_bytes(void);
size_t mapping_count(void);

/* Prints the figure, and asserts the bound wherever memory is measurable. */
void expect_memory_at_most(const char *what, size_t bytes, size_t bound);

#endif
