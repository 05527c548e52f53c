#include "page_plan.h"

#define PAGE_SIZE_MAX (512 * KIB)

/* Programs touch every kernel page of a block this small, but often leave larger ones sparse. */
#define DENSE_SLOT_SIZE_MAX (8 * KIB)

/* Pages grow with what the class already holds, so their unused part stays a modest share. */
static size_t wanted_size(const struct heap *heap, size_t held, size_t slot_size)
{
    if (held < UNIT_SIZE && (heap->frugal || zone_limit(heap->zone) != SIZE_MAX))
        return smaller(2 * held, UNIT_SIZE);
    return larger(UNIT_SIZE, smaller(held / 2, smaller(WORD_BITS * slot_size, PAGE_SIZE_MAX)));
}

struct page_request plan_page(const struct heap *heap, size_t size_class, bool least)
{
    size_t slot_size = size_of_class(size_class);
    size_t held = heap->bins[size_class].size;
    size_t size = larger(least ? 0 : wanted_size(heap, held, slot_size), slot_size);
    if (size < UNIT_SIZE)
        size = (size_t)2 << highest_bit(larger(size, SLAB_SIZE_MIN) - 1);
    else if (size > UNIT_SIZE)
        size = round_up(size - size % slot_size, UNIT_SIZE);
    return (struct page_request){.zone = heap->zone,
                                 .kind = size < UNIT_SIZE ? PAGE_SLAB : PAGE_SLOTS,
                                 .size_class = size_class,
                                 .slot_size = slot_size,
                                 .size = size,
                                 .alignment_units = 1,
                                 .dense = size >= UNIT_SIZE && held >= UNIT_SIZE &&
                                          slot_size <= DENSE_SLOT_SIZE_MAX};
}
