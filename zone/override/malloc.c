/* The C library's allocation calls, with glibc's behaviour. They share one file so that a static
 * link takes all of them or none. */
#include "entry.h"

#include <errno.h>
#include <limits.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

EXPORTED HOT void *malloc(size_t size)
{
    return entry_malloc(size, zonealloc_malloc);
}

EXPORTED HOT void *calloc(size_t count, size_t size)
{
    size_t total = saturated_product(count, size);
    void *block;
    if (LIKELY(try_calloc(&fast_owner()->default_heap, total, &block)))
        return block;
    return zonealloc_calloc(1, total);
}

EXPORTED HOT void free(void *block)
{
    entry_free(block);
}

EXPORTED HOT void *realloc(void *block, size_t size)
{
    const struct page *page = find_owned_block(block);
    if (page && slot_suits(page, size))
        return block;
    return zonealloc_realloc(block, size);
}

EXPORTED void *reallocarray(void *block, size_t count, size_t size)
{
    return zonealloc_realloc(block, saturated_product(count, size));
}

EXPORTED void free_sized(void *block, size_t size)
{
    (void)size;
    entry_free(block);
}

EXPORTED void free_aligned_sized(void *block, size_t alignment, size_t size)
{
    (void)alignment;
    free_sized(block, size);
}

EXPORTED void cfree(void *block)
{
    entry_free(block);
}

/* `alignment` is a power of two. A multiple of it has a class whose slots are all so aligned. */
static ALWAYS_INLINE void *allocate_aligned(size_t alignment, size_t size)
{
    void *block;
    if (LIKELY(alignment <= UNIT_SIZE && size - 1 < SLOT_SIZE_MAX) &&
        LIKELY(try_malloc(&fast_owner()->default_heap, round_up(size, alignment), &block)))
        return block;
    return malloc_zone_memalign(malloc_default_zone(), larger(alignment, QUANTUM), size);
}

EXPORTED int posix_memalign(void **result, size_t alignment, size_t size)
{
    if (alignment < sizeof(void *) || !is_power_of_two(alignment))
        return EINVAL;
    void *block = allocate_aligned(alignment, size);
    if (!block)
        return ENOMEM;
    *result = block;
    return 0;
}

EXPORTED void *aligned_alloc(size_t alignment, size_t size)
{
    if (is_power_of_two(alignment))
        return allocate_aligned(alignment, size);
    errno = EINVAL;
    return NULL;
}

/* Any other alignment is raised to a power of two; one too large for that becomes 0, and fails. */
EXPORTED void *memalign(size_t alignment, size_t size)
{
    return aligned_alloc((size_t)2 << highest_bit(larger(alignment, QUANTUM) - 1), size);
}

EXPORTED void *valloc(size_t size)
{
    return allocate_aligned((size_t)getpagesize(), size);
}

EXPORTED void *pvalloc(size_t size)
{
    size_t page_size = (size_t)getpagesize();
    return allocate_aligned(page_size, larger(size, round_up(size, page_size)));
}

EXPORTED size_t malloc_usable_size(void *block)
{
    const struct page *page = find_owned_block(block);
    return page ? page->slot_size : malloc_size(block);
}

EXPORTED int malloc_trim(size_t padding)
{
    (void)padding;
    return malloc_zone_pressure_relief(NULL, 0) > 0;
}

/* There is nothing to tune, and like glibc it accepts any parameter. */
EXPORTED int mallopt(int parameter, int value)
{
    (void)parameter;
    (void)value;
    return 1;
}

EXPORTED struct mallinfo2 mallinfo2(void)
{
    struct mstats sum = mstats();
    return (struct mallinfo2){
        .arena = sum.bytes_total, .uordblks = sum.bytes_used, .fordblks = sum.bytes_free};
}

EXPORTED struct mallinfo mallinfo(void)
{
    struct mallinfo2 wide = mallinfo2();
    return (struct mallinfo){.arena = (int)smaller(wide.arena, INT_MAX),
                             .uordblks = (int)smaller(wide.uordblks, INT_MAX),
                             .fordblks = (int)smaller(wide.fordblks, INT_MAX)};
}

EXPORTED void malloc_stats(void)
{
    struct mstats sum = mstats();
    malloc_printf("system bytes     = %10zu\nin use bytes     = %10zu\n", sum.bytes_total,
                  sum.bytes_used);
}

EXPORTED int malloc_info(int options, FILE *stream)
{
    if (options != 0) {
        errno = EINVAL;
        return -1;
    }
    struct mstats sum = mstats();
    int written =
        fprintf(stream,
                "<malloc version=\"1\">\n<total type=\"rest\" count=\"0\" size=\"%zu\"/>\n"
                "<system type=\"current\" size=\"%zu\"/>\n</malloc>\n",
                sum.bytes_free, sum.bytes_total);
    return written < 0 ? -1 : 0;
}

/* Programs that wrap malloc reach the real one by glibc's inner names, and may mix the two. */
#if __has_attribute(copy)
#define ALSO_NAMED(name)                                                                           \
    EXPORTED __typeof__(name) __libc_##name __attribute__((alias(#name), copy(name)))
#else
#define ALSO_NAMED(name) EXPORTED __typeof__(name) __libc_##name __attribute__((alias(#name)))
#endif

ALSO_NAMED(malloc);
ALSO_NAMED(calloc);
ALSO_NAMED(realloc);
ALSO_NAMED(free);
ALSO_NAMED(memalign);
ALSO_NAMED(valloc);
ALSO_NAMED(pvalloc);
