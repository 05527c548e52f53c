/* What the build runs on. The build defines IS_EMULATED, IS_SANITIZED and HAS_SHADOW_MEMORY, which
 * is set under ThreadSanitizer and AddressSanitizer, as 0 or 1. */
#ifndef TESTS_PLATFORM_H
#define TESTS_PLATFORM_H

#include <stddef.h>
#include <unistd.h>

/* Otherwise the process's resident size is partly the emulator's or the sanitizer's. */
#define MEMORY_IS_MEASURABLE (!IS_EMULATED && !HAS_SHADOW_MEMORY)

/* A number of repetitions, cut down where each is many times slower. */
static inline size_t scaled(size_t count)
{
    return IS_EMULATED || HAS_SHADOW_MEMORY ? (count + 15) / 16 : count;
}

static inline size_t system_page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

#endif
