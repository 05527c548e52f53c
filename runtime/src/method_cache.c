#include "method_cache.h"

#include "fatal.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 8 };

/* Where every class starts. It counts as full, so it is never written. */
struct method_cache _objc_empty_cache;

static struct method_cache *cache_of(Class cls)
{
    /* Acquire: pairs with the release in grow. */
    return atomic_load_explicit(&cls->cache, memory_order_acquire);
}

static size_t capacity_of(const struct method_cache *cache)
{
    return cache->header.offset_mask / BUCKET_SIZE + 1;
}

static struct method_bucket *bucket_at(struct method_cache *cache, uintptr_t offset)
{
    char *buckets = (char *)cache + CACHE_BUCKETS_OFFSET;
    return (struct method_bucket *)(buckets + (offset & cache->header.offset_mask));
}

/* The selector's bucket, or the empty one where it belongs, with the key that was seen in it. */
static struct method_bucket *probe(struct method_cache *cache, uintptr_t selector, uintptr_t *key)
{
    for (uintptr_t offset = selector;; offset += BUCKET_SIZE) {
        struct method_bucket *bucket = bucket_at(cache, offset);
        /* Acquire: pairs with the second release in fill. */
        *key = atomic_load_explicit(&bucket->key, memory_order_acquire);
        if (!*key || (*key & ~(uintptr_t)BUCKET_KEY_ABSENT) == selector)
            return bucket;
    }
}

bool method_cache_find(Class cls, SEL selector, IMP *implementation)
{
    uintptr_t key;
    struct method_bucket *bucket = probe(cache_of(cls), (uintptr_t)selector, &key);
    if (!key)
        return false;
    /* Acquire: pairs with the first release in fill. */
    *implementation = key & BUCKET_KEY_ABSENT
                          ? NULL
                          : atomic_load_explicit(&bucket->implementation, memory_order_acquire);
    return true;
}

static void fill(struct method_bucket *bucket, uintptr_t key, IMP implementation)
{
    /* Release: pairs with the acquiring load of the implementation in method_cache_find and in the
     * assembly. A method that replaces another sees what was written before it was installed. */
    atomic_store_explicit(&bucket->implementation, implementation, memory_order_release);
    /* Release: pairs with the acquiring load of the key in probe and in the assembly. Whoever sees
     * the key sees the implementation, and all that +initialize wrote. */
    atomic_store_explicit(&bucket->key, key, memory_order_release);
}

static struct method_cache *grow(Class cls, struct method_cache *old)
{
    size_t capacity = old == &_objc_empty_cache ? FIRST_CAPACITY : 2 * capacity_of(old);
    struct method_cache *cache =
        allocated_or_fatal(calloc(1, CACHE_BUCKETS_OFFSET + capacity * BUCKET_SIZE));
    cache->header = (struct method_cache_header){(uint32_t)((capacity - 1) * BUCKET_SIZE),
                                                 old->header.occupied, old};
    for (size_t index = 0; index < capacity_of(old); index++) {
        /* Relaxed: the runtime lock orders these after the stores. */
        struct method_bucket *bucket = bucket_at(old, index * BUCKET_SIZE);
        uintptr_t key = atomic_load_explicit(&bucket->key, memory_order_relaxed);
        uintptr_t vacant;
        if (key)
            fill(probe(cache, key & ~(uintptr_t)BUCKET_KEY_ABSENT, &vacant), key,
                 atomic_load_explicit(&bucket->implementation, memory_order_relaxed));
    }
    /* Release: pairs with cache_of, and with the assembly's loads through this pointer. */
    atomic_store_explicit(&cls->cache, cache, memory_order_release);
    return cache;
}

void method_cache_store(Class cls, SEL selector, IMP implementation)
{
    struct method_cache *cache = cache_of(cls);
    uintptr_t key;
    struct method_bucket *bucket = probe(cache, (uintptr_t)selector, &key);
    if (!key) {
        if (cache->header.occupied >= capacity_of(cache) / 2) {
            cache = grow(cls, cache);
            bucket = probe(cache, (uintptr_t)selector, &key);
        }
        cache->header.occupied++;
    }
    fill(bucket, (uintptr_t)selector | (implementation ? 0 : BUCKET_KEY_ABSENT), implementation);
}

void method_cache_free(Class cls)
{
    for (struct method_cache *cache = cache_of(cls); cache != &_objc_empty_cache;) {
        struct method_cache *outgrown = cache->header.outgrown;
        free(cache);
        cache = outgrown;
    }
}
