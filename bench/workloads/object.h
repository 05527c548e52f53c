/* How the workloads make and use an object.
 *
 * A workload is compiled once for each header in interfaces/, which the build names in INTERFACE.
 * That header defines BLOCK_ALLOCATE, BLOCK_RELEASE, BLOCKS_ARE_ZEROED and, if it has anything to
 * set up, BLOCKS_START. */
#ifndef BENCH_OBJECT_H
#define BENCH_OBJECT_H

#include "harness.h"

#include INTERFACE

/* The first word is a stamp: a serial number above the size. */
typedef uint64_t object_t;

/* A seeded sequence of sizes, and the checksum of the objects made from it. A timed loop works on
 * a local copy, which the compiler can keep in registers. */
typedef struct {
    uint64_t random;
    uint64_t smallest;
    uint64_t size_count;
    uint64_t checksum;
} stream_t;

/* Every multiple of 8 from `smallest` to `largest` is equally likely. */
static inline stream_t stream_between(uint64_t seed, uint64_t smallest, uint64_t largest)
{
    smallest = (smallest + 7) / 8 * 8;
    if (smallest < 16 || largest < smallest || largest > UINT32_MAX)
        fail(EXIT_CANNOT_RUN, "sizes must include a multiple of 8, from 16 bytes to under 4 GiB");
#ifdef BLOCKS_START
    BLOCKS_START();
#endif
    return (stream_t){
        .random = seed, .smallest = smallest, .size_count = (largest - smallest) / 8 + 1};
}

static inline stream_t stream_of_mixed_sizes(uint64_t seed)
{
    return stream_between(seed, parameter("min", 16), parameter("max", 256));
}

static inline stream_t stream_of_one_size(uint64_t seed)
{
    uint64_t size = parameter("size", 48);
    return stream_between(seed, size, size);
}

static inline size_t next_size(stream_t *stream)
{
    return stream->smallest + 8 * random_below(&stream->random, stream->size_count);
}

/* Writes both ends of a block. The last word is read first, so that memory which should have been
 * zeroed and was not changes the checksum. The first write comes before that read: reading a fresh
 * page first would fault twice. */
static inline object_t *object_initialise(stream_t *stream, void *block, size_t size,
                                          uint64_t serial)
{
    volatile object_t *words = block;
    uint64_t stamp = serial << 32 | size;
    words[0] = stamp;
    if (BLOCKS_ARE_ZEROED)
        stream->checksum += words[size / 8 - 1];
    words[size / 8 - 1] = stamp;
    return block;
}

static inline object_t *object_of_size(stream_t *stream, size_t size, uint64_t serial)
{
    return object_initialise(stream, BLOCK_ALLOCATE(size, serial), size, serial);
}

static inline object_t *object_create(stream_t *stream, uint64_t serial)
{
    return object_of_size(stream, next_size(stream), serial);
}

/* Frees an object without looking at it, unless the interface needs its size. */
static inline void object_discard(object_t *object)
{
    BLOCK_RELEASE(object, (uint32_t)object[0]);
}

/* Reads an object, as a destructor would, and frees it. */
static inline void object_consume(stream_t *stream, object_t *object)
{
    stream->checksum += *(volatile object_t *)object;
    object_discard(object);
}

#endif
