#include "assertions.h"
#include "subject.h"
#include "zones.h"

#include <malloc.h>

const bool subject_is_glibc = false;

void expect_served(void *block, size_t size)
{
    expect_block(malloc_default_zone(), block, size);
    assert_int_equal(malloc_usable_size(block), malloc_size(block));
}

void expect_sound_heap(void)
{
    assert_true(malloc_zone_check(NULL));
}

void *create_side_heap(void)
{
    return create_zone();
}

void destroy_side_heap(void *heap)
{
    malloc_destroy_zone(heap);
}

void *allocate_in(void *heap, size_t size)
{
    return malloc_zone_malloc(heap, size);
}
