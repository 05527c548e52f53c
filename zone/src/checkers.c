#include "checkers.h"

#ifdef ZONE_MEMORY_CHECKERS

#include <valgrind/memcheck.h>

/* Weak, so that one build of the library serves programs with and without AddressSanitizer. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak, visibility("default"))) void
__asan_poison_memory_region(void const volatile *start, size_t size);
__attribute__((weak, visibility("default"))) void
__asan_unpoison_memory_region(void const volatile *start, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

static void set_poison(const void *start, size_t size, bool poisoned)
{
    if (__asan_poison_memory_region)
        (poisoned ? __asan_poison_memory_region : __asan_unpoison_memory_region)(start, size);
}

void checkers_forbid(void *start, size_t size)
{
    set_poison(start, size, true);
    (void)VALGRIND_MAKE_MEM_NOACCESS(start, size);
}

void checkers_allow(void *start, size_t size)
{
    set_poison(start, size, false);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(start, size);
}

void checkers_block_created(void *block, size_t size)
{
    set_poison(block, size, false);
    VALGRIND_MALLOCLIKE_BLOCK(block, size, 0, false);
}

void checkers_block_freed(void *block, size_t size)
{
    VALGRIND_FREELIKE_BLOCK(block, 0);
    checkers_forbid(block, size);
}

/* Valgrind gives 3 for bytes that cannot be addressed; they form the block's tail. */
static size_t addressable_size(const char *block, size_t size)
{
    size_t low = 0;
    while (low < size) {
        size_t middle = low + (size - low) / 2;
        char bits = 0;
        if (VALGRIND_GET_VBITS(block + middle, &bits, 1) == 3)
            size = middle;
        else
            low = middle + 1;
    }
    return size;
}

void checkers_block_measured(const void *block, size_t size)
{
    set_poison(block, size, false);
    size_t known = addressable_size(block, size);
    if (known < size)
        VALGRIND_RESIZEINPLACE_BLOCK(block, known, size, 0);
}

#endif
