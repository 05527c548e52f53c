/* Sizes that reach every tier of the allocator, and ways to fill and check blocks. */
#ifndef TESTS_BLOCKS_H
#define TESTS_BLOCKS_H

#include <stddef.h>

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define GIB ((size_t)1 << 30)

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

#define SLOT_SIZE ((size_t)48)
#define LARGEST_SLOT_SIZE (32 * KIB)
#define RUN_SIZE ((size_t)200000)
#define MAPPING_SIZE (65 * MIB)

/* Slots, page runs and a mapping, in order of size. Gives 0 after the last. */
size_t next_tier_size(size_t size);
#define FOR_EACH_TIER(size) for (size_t size = 0; ((size) = next_tier_size(size)) != 0;)

/* One size or more in each class of slots. */
#define FOR_EACH_SLOT_CLASS(size)                                                                  \
    for (size_t size = 16; (size) <= LARGEST_SLOT_SIZE; (size) += (size) < 256 ? 16 : (size) / 6)

/* How many blocks take a zone past its first slabs and over several pages. */
enum { MOST_BLOCKS_TO_SPAN_PAGES = 16384 };
size_t blocks_to_span_pages(size_t size);

/* Sizes that no allocator can serve, chosen to overflow in rounding. Gives 0 after the last. */
size_t next_impossible_size(size_t size);
#define FOR_EACH_IMPOSSIBLE_SIZE(size)                                                             \
    for (size_t size = 0; ((size) = next_impossible_size(size)) != 0;)

void fill_block(void *block, size_t size, unsigned char byte);
void expect_filled(const void *block, size_t size, unsigned char byte);

/* A nonzero byte that differs between neighbouring numbers. */
static inline unsigned char tag_for(size_t number)
{
    return (unsigned char)(number % 255 + 1);
}

/* Contents that depend on the offset, so that a copy to the wrong place shows. */
void write_sequence(void *block, size_t size);
void expect_sequence(const void *block, size_t size);

/* Sorts `blocks` by address. */
void expect_disjoint(void **blocks, size_t count, size_t size);

/* Written blocks that add up to `total` bytes and link to each other, so that holding them takes
 * no other memory. Freeing checks their contents. */
void *allocate_chain(void *(*allocate)(size_t), size_t size, size_t total);
void free_chain(void (*release)(void *), void *chain);

#endif
