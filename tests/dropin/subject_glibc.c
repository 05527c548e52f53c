#include "assertions.h"
#include "subject.h"

#include <malloc.h>

const bool subject_is_glibc = true;

void expect_served(void *block, size_t size)
{
    assert_aligned(block, 16);
    assert_at_least(malloc_usable_size(block), size);
}

void expect_sound_heap(void)
{
    /* This walks the bins of every arena. */
    struct mallinfo2 summary = mallinfo2();
    assert_int_equal(summary.arena, summary.uordblks + summary.fordblks);
}

void *create_side_heap(void)
{
    return NULL;
}

void destroy_side_heap(void *heap)
{
    assert_null(heap);
}

void *allocate_in(void *heap, size_t size)
{
    assert_null(heap);
    return malloc(size);
}
