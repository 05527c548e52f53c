/* Stands between the allocator and its system calls, in programs linked with fake_kernel_dep.
 *
 * Two variables of the environment change the machine that the allocator sees:
 * FAKE_PAGE_SIZE, in bytes, and FAKE_ADDRESS_BITS. The clock moves only when told to. */
#ifndef TESTS_FAKE_KERNEL_H
#define TESTS_FAKE_KERNEL_H

#include <stddef.h>
#include <stdint.h>

enum {
    CALL_MAP = 1,
    CALL_UNMAP = 2,
    CALL_REMAP = 4,
    CALL_ADVISE = 8,
    CALLS_THAT_GROW = CALL_MAP | CALL_REMAP,
    CALLS_THAT_RELEASE = CALL_UNMAP | CALL_ADVISE,
    ALL_CALLS = CALLS_THAT_GROW | CALLS_THAT_RELEASE,
};

#define FOR_EVER (SIZE_MAX / 2)

/* Of the kinds of call in the mask, lets `allowed` through and fails the next `refused`. */
void fake_kernel_refuse(unsigned calls, size_t allowed, size_t refused);
void fake_kernel_stop_refusing(void);

size_t fake_kernel_call_count(void);
size_t fake_kernel_refusal_count(void);

void fake_kernel_advance_clock(uint64_t milliseconds);

/* New mappings behave as if transparent huge pages were set to `always`. */
void fake_kernel_force_huge_pages(void);

/* Has `hook` called before each call that gives memory back. */
void fake_kernel_before_release(void (*hook)(void));

#endif
