/* How many bytes an instance needs: objc4's cached fast size, and its slow path.
 *
 * For a class of size S, the cached field is word_align(S) + 8. Its multiples of 16 alone are then
 * align16(S), and taking the 8 away again gives word_align(S), to which extra bytes are added. */
#ifndef ZONEOBJC_INSTANCE_SIZE_H
#define ZONEOBJC_INSTANCE_SIZE_H

#include "class.h"

enum {
    FAST_CACHE_ALLOC_MASK = 0x1ff8,
    FAST_CACHE_ALLOC_MASK16 = 0x1ff0,
    FAST_CACHE_ALLOC_DELTA16 = 8,
    MINIMUM_INSTANCE_SIZE = 16,
};

/* Up to here no sum below can overflow. Callers refuse more. */
#define MAXIMUM_EXTRA_BYTES ((size_t)PTRDIFF_MAX / 2)

#define IS_CONSTANT_ZERO(value) (__builtin_constant_p(value) && (value) == 0)

static ALWAYS_INLINE size_t word_align(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

static ALWAYS_INLINE size_t align16(size_t size)
{
    return (size + 15) & ~(size_t)15;
}

/* The field for a class's flags; 0, which means the slow path, above 8176 bytes and for a root
 * class that declares no isa. */
static ALWAYS_INLINE uint32_t fastInstanceSizeField(size_t class_size)
{
    size_t field = word_align(class_size) + FAST_CACHE_ALLOC_DELTA16;
    return class_size && field <= FAST_CACHE_ALLOC_MASK ? (uint32_t)field : 0;
}

static ALWAYS_INLINE bool hasFastInstanceSize(uint32_t flags, size_t extra_bytes)
{
    if (IS_CONSTANT_ZERO(extra_bytes))
        return flags & FAST_CACHE_ALLOC_MASK16;
    return flags & FAST_CACHE_ALLOC_MASK;
}

static ALWAYS_INLINE size_t fastInstanceSize(uint32_t flags, size_t extra_bytes)
{
    if (IS_CONSTANT_ZERO(extra_bytes))
        return flags & FAST_CACHE_ALLOC_MASK16;
    return align16((flags & FAST_CACHE_ALLOC_MASK) - FAST_CACHE_ALLOC_DELTA16 + extra_bytes);
}

static ALWAYS_INLINE size_t slowInstanceSize(Class cls, size_t extra_bytes)
{
    size_t size = word_align(cls->data->instance_size) + extra_bytes;
    return size < MINIMUM_INSTANCE_SIZE ? MINIMUM_INSTANCE_SIZE : size;
}

/* `flags` is class_flags(cls). */
static ALWAYS_INLINE size_t instanceSize(Class cls, uint32_t flags, size_t extra_bytes)
{
#ifndef ZONEOBJC_SLOW_INSTANCE_SIZE /* a benchmark's variant, to time the slow path on any class   \
                                     */
    if (fastpath(hasFastInstanceSize(flags, extra_bytes)))
        return fastInstanceSize(flags, extra_bytes);
#else
    (void)flags;
#endif
    return slowInstanceSize(cls, extra_bytes);
}

#endif
