/* Which of the runtime's functions make and destroy the instances: `create=NAME destroy=NAME`.
 * They are called through pointers, so every contender runs the very same loop. */
#ifndef BENCH_CREATION_H
#define BENCH_CREATION_H

#include <objc/runtime.h>

/* Some creators take fewer arguments. Both calling conventions let them ignore the rest. */
typedef id creator_t(Class cls, size_t extra_bytes, void *zone);
typedef void destroyer_t(id object);

typedef struct {
    creator_t *create;
    destroyer_t *destroy;
    size_t extra_bytes;
    malloc_zone_t *zone; /* NULL unless the creator takes one */
} creation_t;

extern creation_t creation;

/* Reads the parameters. Any thread may call it, any number of times. */
void creation_start(void);

/* Ends the process unless an instance comes from the zone, or without one from the allocator that
 * the harness will name, and has the isa that the creator and the class call for. */
void creation_prove(Class cls, bool class_requires_raw_isa);

static inline id instance_create(Class cls)
{
    return creation.create(cls, creation.extra_bytes, creation.zone);
}

/* Returns what the first ivar held, which is 0 in a new instance. */
static inline uint64_t instance_stamp(id object, uint64_t stamp)
{
    volatile uint64_t *ivar = (uint64_t *)(object + 1);
    uint64_t old = *ivar;
    *ivar = stamp;
    return old;
}

#endif
