#include "mapping.h"

#include "arithmetic.h"
#include "kernel.h"

#include <sys/mman.h>

void *mapping_create_aligned(size_t size, size_t alignment)
{
    size_t padded;
    if (__builtin_add_overflow(size, alignment, &padded))
        return NULL;
    char *mapping = kernel_map(padded);
    if (!mapping)
        return NULL;
    /* The highest fit: the kernel places mappings downwards, so this one tends to touch the last
     * and merge with it. */
    size_t head = alignment - (uintptr_t)mapping % alignment;
    kernel_unmap(mapping, head);
    if (head < alignment)
        kernel_unmap(mapping + head + size, alignment - head);
    return mapping + head;
}

void *mapping_create_sparse(size_t size)
{
    void *mapping = kernel_map(size);
    if (mapping)
        kernel_advise(mapping, size, MADV_NOHUGEPAGE);
    return mapping;
}

void mapping_destroy(void *start, size_t size)
{
    if (!kernel_unmap(start, size))
        kernel_advise(start, size, MADV_DONTNEED);
}
