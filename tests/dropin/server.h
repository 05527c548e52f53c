/* Who serves a probe's malloc. The names are weak, so that one source builds with the libraries,
 * without them, and for preloading. */
#ifndef TESTS_SERVER_H
#define TESTS_SERVER_H

#include <malloc/malloc.h>
#include <stdbool.h>
#include <stdlib.h>

#ifndef LINKS_ZONE_LIBRARY
#pragma weak malloc_create_zone
#pragma weak malloc_size
#pragma weak malloc_zone_malloc
#endif

static inline bool is_in_a_zone(const void *block)
{
    size_t (*volatile size_of)(const void *) = malloc_size;
    return size_of && size_of(block) != 0;
}

static inline bool drop_in_serves(void)
{
    void *block = calloc(1, 1);
    bool serves = is_in_a_zone(block);
    free(block);
    return serves;
}

static inline const char *server_name(void)
{
    return drop_in_serves() ? "zonealloc" : "glibc";
}

#endif
