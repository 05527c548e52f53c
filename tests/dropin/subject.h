/* The allocator behind malloc. The tests here are linked twice: with the drop-in, and with glibc as
 * a control, which shows that they ask nothing of malloc that a program could not rely on. */
#ifndef TESTS_SUBJECT_H
#define TESTS_SUBJECT_H

#include <stdbool.h>
#include <stddef.h>

extern const bool subject_is_glibc;

/* The block is aligned, at least this large, and came from the subject. */
void expect_served(void *block, size_t size);

void expect_sound_heap(void);

/* A new zone, or NULL in glibc, where allocate_in falls back on malloc. */
void *create_side_heap(void);
void destroy_side_heap(void *heap);
void *allocate_in(void *heap, size_t size);

#endif
