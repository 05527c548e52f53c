#include "block_steps.h"

#include "assertions.h"
#include "fake_kernel.h"
#include "kernel.h"
#include "zones.h"

#include <string.h>

enum { LONGEST_RUN = 200, LARGEST_BATCH = 32 };

/* Larger blocks are written and checked only this far from each end. */
#define END_SIZE (64 * KIB)

typedef struct {
    model_zone_t *zone;
    size_t size;
    size_t alignment;
    unsigned call;
    unsigned char tag;
    size_t refusals_before;
} request_t;

static size_t smaller(size_t first, size_t second)
{
    return first < second ? first : second;
}

static void expect_ends(const char *block, size_t size, unsigned char byte)
{
    expect_filled(block, smaller(size, END_SIZE), byte);
    if (size > END_SIZE)
        expect_filled(block + size - END_SIZE, END_SIZE, byte);
}

void verify_place(const model_zone_t *zone, const place_t *place)
{
    assert_ptr_equal(malloc_zone_from_ptr(place->block), zone->zone);
    assert_int_equal(malloc_size(place->block), place->size);
    expect_ends(place->block, place->size, place->tag);
}

/* Records a new block and fills its usable size, or checks that failing was allowed. */
static void settle(const request_t *request, place_t *place, char *block)
{
    if (!block) {
        assert_int_equal(errno, ENOMEM);
        assert_true(request->zone->limit != SIZE_MAX ||
                    fake_kernel_refusal_count() > request->refusals_before);
        return;
    }
    expect_block(request->zone->zone, block, request->size);
    place->block = block;
    place->size = malloc_size(block);
    place->tag = (unsigned char)(request->tag + (uintptr_t)place / sizeof *place) | 1;
    memset(block, place->tag, smaller(place->size, END_SIZE));
    if (place->size > END_SIZE)
        memset(block + place->size - END_SIZE, place->tag, END_SIZE);
}

static void *expect_cleared(void *block, size_t size)
{
    if (block)
        expect_ends(block, size, 0);
    return block;
}

static void *expect_alignment(void *block, size_t alignment)
{
    assert_int_equal((uintptr_t)block % alignment, 0);
    return block;
}

static void *call_allocator(const request_t *request)
{
    malloc_zone_t *zone = request->zone->zone;
    bool is_default = zone == malloc_default_zone();
    size_t size = request->size;
    size_t alignment = request->alignment;
    switch (request->call % 16) {
    case 0:
    case 1:
    case 2:
        return is_default ? zonealloc_malloc(size) : zone->malloc(zone, size);
    case 3:
    case 4:
        return malloc_zone_malloc(zone, size);
    case 5:
        return expect_alignment(malloc_zone_memalign(zone, alignment, size), alignment);
    case 6:
        if (request->call % 64 == 6)
            return expect_alignment(malloc_zone_valloc(zone, size), kernel_page_size());
        return malloc_zone_realloc(zone, NULL, size);
    case 7:
        /* This call leaves errno unspecified. */
        size = (size + alignment - 1) & -alignment;
        void *block =
            malloc_zone_malloc_with_options(zone, alignment, size, MALLOC_ZONE_MALLOC_OPTION_CLEAR);
        errno = ENOMEM;
        return expect_cleared(expect_alignment(block, alignment), size);
    case 8:
    case 9:
    case 10:
        return expect_cleared(is_default ? zonealloc_calloc(size, 1) : zone->calloc(zone, size, 1),
                              size);
    default:
        return expect_cleared(malloc_zone_calloc(zone, 1, size), size);
    }
}

static void release(const request_t *request, place_t *place)
{
    malloc_zone_t *zone = request->zone->zone;
    if (!place->block)
        return;
    verify_place(request->zone, place);
    errno = EDOM;
    if (request->call % 3 == 0)
        zonealloc_free(place->block);
    else if (request->call % 3 == 1)
        malloc_zone_free(zone, place->block);
    else
        zone->free_definite_size(zone, place->block, place->size);
    assert_int_equal(errno, EDOM);
    place->block = NULL;
}

static void replace(const request_t *request, place_t *place)
{
    release(request, place);
    errno = 0;
    settle(request, place, call_allocator(request));
}

static void resize(const request_t *request, place_t *place)
{
    if (!place->block || request->size == 0)
        return;
    verify_place(request->zone, place);
    errno = 0;
    char *block = request->call % 2
                      ? zonealloc_realloc(place->block, request->size)
                      : malloc_zone_realloc(request->zone->zone, place->block, request->size);
    if (!block)
        verify_place(request->zone, place);
    else if (request->size >= place->size)
        expect_ends(block, place->size, place->tag);
    else
        expect_filled(block, smaller(request->size, END_SIZE), place->tag);
    settle(request, place, block);
}

static void inspect(const request_t *request, place_t *place)
{
    if (!place->block)
        return;
    verify_place(request->zone, place);
    char *inside = (char *)place->block + 1 + request->size % (place->size - 1);
    assert_int_equal(malloc_size(inside), 0);
    assert_true(malloc_zone_claimed_address(request->zone->zone, inside));
}

static bool claim(place_t *place)
{
    return !atomic_exchange_explicit(&place->claimed, true, memory_order_acquire);
}

static void let_go(place_t *place)
{
    atomic_store_explicit(&place->claimed, false, memory_order_release);
}

static void replace_as_batch(const request_t *request, place_t *first, size_t length)
{
    place_t *places[LARGEST_BATCH];
    void *blocks[LARGEST_BATCH];
    unsigned count = 0;
    for (place_t *place = first; place < first + length && count < LARGEST_BATCH; place++) {
        if (!claim(place))
            continue;
        if (place->block)
            verify_place(request->zone, place);
        blocks[count] = place->block;
        place->block = NULL;
        places[count++] = place;
    }
    malloc_zone_batch_free(request->zone->zone, blocks, count);
    unsigned got = malloc_zone_batch_malloc(request->zone->zone, request->size, blocks, count);
    assert_at_most(got, count);
    for (unsigned index = 0; index < count; index++) {
        if (index < got)
            settle(request, places[index], blocks[index]);
        let_go(places[index]);
    }
}

/* Mostly small, as in real programs; otherwise spread evenly over the powers of two, and often at
 * one, where the tiers meet. */
static size_t choose_size(const model_t *model, choices_t *choices)
{
    size_t kind = choose(choices, 16);
    if (kind < 10)
        return choose(choices, 256) + kind % 2;
    size_t ceiling = kind < 14 ? smaller(model->largest_size, 64 * KIB) : model->largest_size;
    size_t power = ceiling >> choose(choices, (size_t)__builtin_ctzl(ceiling) - 6);
    return kind % 2 ? power - 1 + choose(choices, 3) : power / 256 * choose(choices, 256) + 5;
}

void take_block_step(const model_t *model, model_zone_t *zone, choices_t *choices)
{
    static void (*const operations[])(const request_t *, place_t *) = {
        replace, replace, replace, release, release, resize, inspect, NULL};
    void (*operate)(const request_t *, place_t *) =
        operations[choose(choices, LENGTH_OF(operations))];
    request_t request = {.zone = zone, .refusals_before = fake_kernel_refusal_count()};
    request.size = choose_size(model, choices);
    request.call = choose(choices, 256);
    request.tag = tag_for(request.size + request.call);
    request.alignment = (size_t)8 << choose(choices, request.call < 240 ? 8 : 21);

    /* Runs of like requests fill and empty whole pages. */
    size_t first = choose(choices, model->place_count);
    size_t length = choose(choices, 4) == 3 ? 1 + choose(choices, LONGEST_RUN) : 1;
    length = smaller(length, model->place_count - first);
    if (operate != release)
        length = smaller(length, 1 + 512 * KIB / (request.size + request.alignment));

    if (!operate) {
        replace_as_batch(&request, &zone->places[first], length);
        return;
    }
    for (place_t *place = &zone->places[first]; length-- > 0; place++) {
        if (claim(place)) {
            operate(&request, place);
            let_go(place);
        }
    }
}
