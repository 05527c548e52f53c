/* A class's method cache. Readers take no lock; writers hold the runtime lock.
 *
 * Three rules make that safe, here and in the assembly:
 *   1. A bucket belongs to one selector for ever. When the method changes, so does its bucket.
 *   2. A bucket's implementation is written before its key.
 *   3. A cache that is outgrown is never written again, and is kept as long as its class. Each is
 *      half the size of the next, so together they are smaller than the current one.
 * At least half the buckets are empty, so every search ends. */
#ifndef ZONEOBJC_METHOD_CACHE_H
#define ZONEOBJC_METHOD_CACHE_H

#include "class.h"

/* Set in the key of a selector that the class has no method for. No send matches such a key. */
enum { BUCKET_KEY_ABSENT = 1 };

struct method_bucket {
    _Atomic uintptr_t key;
    _Atomic(IMP) implementation;
};

/* The buckets follow it. */
struct method_cache_header {
    uint32_t offset_mask; /* (capacity - 1) * BUCKET_SIZE */
    uint32_t occupied;
    struct method_cache *outgrown;
};

/* The smallest cache: a larger one has more buckets after the first. */
struct method_cache {
    struct method_cache_header header;
    struct method_bucket first_bucket;
};

_Static_assert(offsetof(struct method_cache, first_bucket) == CACHE_BUCKETS_OFFSET, "layout.h");
_Static_assert(sizeof(struct method_bucket) == BUCKET_SIZE, "layout.h");
_Static_assert(offsetof(struct method_bucket, implementation) == BUCKET_IMP_OFFSET, "layout.h");

/* Whether the cache knows the answer, which is NULL if there is no such method. Needs no lock. */
bool method_cache_find(Class cls, SEL selector, IMP *implementation);

/* These need the runtime lock. A NULL implementation records that there is no such method. */
void method_cache_store(Class cls, SEL selector, IMP implementation);
void method_cache_free(Class cls);

#endif
