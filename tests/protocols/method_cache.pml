/* A method cache is made, filled and outgrown, and then its method is replaced, while two threads
 * send the message without a lock. A sender must find nothing or a whole method, and must find the
 * new method if it knows of the replacement. Writers hold the runtime lock, so one stands for all.
 *
 * The senders follow method_cache_find. The arm64 assembly makes the same loads: the key and the
 * implementation with ldar, and the cache with a plain load on which their addresses depend.
 *
 * Orders from runtime/src/method_cache.c:
 *   LOAD_CACHE:           load_explicit(&cls->cache,
 *   LOAD_KEY:             *key = atomic_load_explicit(&bucket->key,
 *   LOAD_IMPLEMENTATION:  : atomic_load_explicit(&bucket->implementation,
 *   STORE_CACHE:          store_explicit(&cls->cache,
 *   STORE_KEY:            store_explicit(&bucket->key,
 *   STORE_IMPLEMENTATION: store_explicit(&bucket->implementation,
 */
#define THREADS 3
#define ATOMICS 6
#define PLAINS 4
#define WRITES 2
#include "memory.pml"

/* Caches and methods are numbered 1 and 2. Cache 0 is the empty one. */
#define CACHE 0
#define REPLACED 1
#define KEY(cache) (2 * (cache))
#define IMPLEMENTATION(cache) (2 * (cache) + 1)

#define HEADER(cache) ((cache) - 1)
#define METHOD_DATA(method) ((method) + 1)

inline fill(cache, method)
{
    store(IMPLEMENTATION(cache), STORE_IMPLEMENTATION, method);
    store(KEY(cache), STORE_KEY, 1)
}

active proctype cache_writer()
{
    write_plain(HEADER(1), 1);
    store(CACHE, STORE_CACHE, 1);
    write_plain(METHOD_DATA(1), 1);
    fill(1, 1);

    write_plain(HEADER(2), 1);
    fill(2, 1);
    store(CACHE, STORE_CACHE, 2);

    write_plain(METHOD_DATA(2), 1);
    fill(2, 2);
    store(REPLACED, RELEASE, 1)
}

active [2] proctype sender()
{
    byte replaced, cache, key, method, value;
    load(REPLACED, ACQUIRE, replaced);
    load(CACHE, LOAD_CACHE, cache);
    if
    :: cache ->
        read_plain(HEADER(cache), value);
        load(KEY(cache), LOAD_KEY, key)
    :: else
    fi;
    if
    :: key ->
        load(IMPLEMENTATION(cache), LOAD_IMPLEMENTATION, method);
        assert(method != 0);
        read_plain(METHOD_DATA(method), value)
    :: else
    fi;
    assert(!replaced || method == 2)
}
