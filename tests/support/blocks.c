#include "blocks.h"

#include "assertions.h"

#include <string.h>

static size_t next_in(const size_t *sizes, size_t count, size_t size)
{
    for (size_t index = 0; index < count; index++) {
        if (sizes[index] > size)
            return sizes[index];
    }
    return 0;
}

size_t next_tier_size(size_t size)
{
    static const size_t sizes[] = {16,    SLOT_SIZE, 256,     1000,        5000,
                                   30000, RUN_SIZE,  2 * MIB, MAPPING_SIZE};
    return next_in(sizes, LENGTH_OF(sizes), size);
}

size_t next_impossible_size(size_t size)
{
    static const size_t sizes[] = {
        (size_t)1 << 57,    PTRDIFF_MAX - 4096, PTRDIFF_MAX,        (size_t)PTRDIFF_MAX + 1,
        SIZE_MAX - GIB,     SIZE_MAX - 4 * MIB, SIZE_MAX - 2 * MIB, SIZE_MAX - 64 * KIB,
        SIZE_MAX - 8 * KIB, SIZE_MAX - 4095,    SIZE_MAX - 15,      SIZE_MAX - 1,
        SIZE_MAX,
    };
    return next_in(sizes, LENGTH_OF(sizes), size);
}

size_t blocks_to_span_pages(size_t size)
{
    size_t count = 512 * KIB / size + 2;
    return count < MOST_BLOCKS_TO_SPAN_PAGES ? count : MOST_BLOCKS_TO_SPAN_PAGES;
}

void fill_block(void *block, size_t size, unsigned char byte)
{
    assert_non_null(block);
    memset(block, byte, size);
}

void expect_filled(const void *block, size_t size, unsigned char byte)
{
    const unsigned char *bytes = block;
    assert_non_null(block);
    if (size == 0 || (bytes[0] == byte && memcmp(bytes, bytes + 1, size - 1) == 0))
        return;
    size_t offset = 0;
    while (offset < size - 1 && bytes[offset] == byte)
        offset++;
    fail_msg("byte %zu of %zu at %p is 0x%02x, not 0x%02x", offset, size, block, bytes[offset],
             byte);
}

/* A prime, so that the sequence repeats at no power of two. */
enum { SEQUENCE_PERIOD = 251 };

void write_sequence(void *block, size_t size)
{
    unsigned char *bytes = block;
    assert_non_null(block);
    for (size_t offset = 0; offset < size && offset < SEQUENCE_PERIOD; offset++)
        bytes[offset] = tag_for(offset);
    for (size_t done = SEQUENCE_PERIOD; done < size; done *= 2)
        memcpy(bytes + done, bytes, done < size - done ? done : size - done);
}

void expect_sequence(const void *block, size_t size)
{
    const unsigned char *bytes = block;
    assert_non_null(block);
    for (size_t offset = 0; offset < size && offset < SEQUENCE_PERIOD; offset++)
        assert_int_equal(bytes[offset], tag_for(offset));
    if (size > SEQUENCE_PERIOD)
        assert_int_equal(memcmp(bytes, bytes + SEQUENCE_PERIOD, size - SEQUENCE_PERIOD), 0);
}

static int compare_addresses(const void *left, const void *right)
{
    uintptr_t first = (uintptr_t)(*(void *const *)left);
    uintptr_t second = (uintptr_t)(*(void *const *)right);
    return (first > second) - (first < second);
}

void expect_disjoint(void **blocks, size_t count, size_t size)
{
    qsort(blocks, count, sizeof *blocks, compare_addresses);
    assert_non_null(blocks[0]);
    for (size_t index = 1; index < count; index++)
        assert_at_least((uintptr_t)blocks[index] - (uintptr_t)blocks[index - 1], size);
}

typedef struct link {
    struct link *next;
    uintptr_t seal;
} link_t;

static uintptr_t seal_for(const link_t *link)
{
    return (uintptr_t)link ^ ~(uintptr_t)link->next;
}

void *allocate_chain(void *(*allocate)(size_t), size_t size, size_t total)
{
    link_t *chain = NULL;
    for (size_t done = 0; done < total; done += size) {
        link_t *link = allocate(size);
        fill_block(link, size, 0xC5);
        link->next = chain;
        link->seal = seal_for(link);
        chain = link;
    }
    return chain;
}

void free_chain(void (*release)(void *), void *chain)
{
    for (link_t *link = chain, *next; link; link = next) {
        assert_true(link->seal == seal_for(link));
        next = link->next;
        release(link);
    }
}
