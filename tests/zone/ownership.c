/* The questions that may be asked of any address. */
#include "harness.h"
#include "platform.h"
#include "workers.h"
#include "zones.h"

#include <sys/mman.h>

static void expect_no_block(const void *address)
{
    assert_int_equal(malloc_size(address), 0);
    assert_null(malloc_zone_from_ptr(address));
    assert_int_equal(malloc_default_zone()->size(malloc_default_zone(), address), 0);
}

static void ask_about_foreign_addresses(void)
{
    static _Alignas(16) char in_static_data[64];
    _Alignas(16) char on_stack[64] = {0};
    char *unmapped = mmap(NULL, MIB, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    expect_no_block(unmapped);
    munmap(unmapped, MIB);
    expect_no_block(unmapped);
    expect_no_block(NULL);
    expect_no_block(in_static_data);
    expect_no_block(on_stack);
    FOR_EACH_TIER(size) {
        void *from_glibc = calloc(1, size);
        expect_no_block(from_glibc);
        free(from_glibc);
    }
    for (unsigned bit = 0; bit < 64; bit++) {
        expect_no_block((void *)((uintptr_t)1 << bit));
        expect_no_block((void *)(UINTPTR_MAX << bit));
    }
}

TEST(foreign_addresses_have_no_size_and_no_zone_before_and_after_first_use)
{
    ask_about_foreign_addresses();
    FOR_EACH_TIER(size)
        assert_non_null(zonealloc_malloc(size));
    ask_about_foreign_addresses();
}

TEST(a_live_address_with_high_bits_set_is_foreign)
{
    FOR_EACH_TIER(size) {
        uintptr_t block = (uintptr_t)zonealloc_malloc(size);
        for (unsigned bit = 48; bit < 64; bit++)
            expect_no_block((void *)(block | (uintptr_t)1 << bit));
    }
}

TEST(of_all_addresses_around_a_block_only_its_start_has_a_size)
{
    FOR_EACH_TIER(size) {
        malloc_zone_t *zone = create_zone();
        uintptr_t block = (uintptr_t)malloc_zone_malloc(zone, size);
        size_t found = 0;
        for (uintptr_t address = block - 128 * KIB; address < block + 256 * KIB; address += 8)
            found += malloc_size((void *)address) != 0;
        for (uintptr_t address = block - 64 * MIB; address < block + 64 * MIB; address += 4 * KIB)
            found += malloc_size((void *)address) != 0;
        assert_int_equal(found, 2);
        expect_no_block((void *)(block + 1));
        malloc_destroy_zone(zone);
    }
}

TEST(a_freed_block_has_no_size_whichever_thread_freed_it)
{
    worker_t other;
    worker_start(&other);
    worker_t *const freeing[] = {NULL, &other};
    for (size_t index = 0; index < LENGTH_OF(freeing); index++) {
        FOR_EACH_TIER(size) {
            void *neighbour = zonealloc_malloc(size);
            void *block = zonealloc_malloc(size);
            worker_run(freeing[index], zonealloc_free, block);
            expect_no_block(block);
            expect_block(malloc_default_zone(), neighbour, size);
        }
    }
    worker_stop(&other);
}

TEST(the_blocks_of_a_destroyed_zone_have_no_size)
{
    FOR_EACH_TIER(size) {
        group_t *group = new_group(create_zone(), size);
        allocate_group(group);
        malloc_destroy_zone(group->zone);
        for (size_t index = 0; index < group->count; index++)
            expect_no_block(group->blocks[index]);
    }
}

TEST(a_zone_gives_sizes_for_its_own_blocks_only)
{
    malloc_zone_t *owner = create_zone();
    malloc_zone_t *other = create_zone();
    FOR_EACH_TIER(size) {
        void *block = malloc_zone_malloc(owner, size);
        assert_int_equal(owner->size(owner, block), malloc_size(block));
        assert_int_equal(other->size(other, block), 0);
    }
}

TEST(every_byte_of_a_live_block_is_claimed_and_null_is_not)
{
    malloc_zone_t *zone = create_zone();
    FOR_EACH_TIER(size) {
        char *block = malloc_zone_malloc(zone, size);
        for (size_t offset = 0; offset < size; offset += size / 15) {
            assert_true(malloc_zone_claimed_address(zone, block + offset));
            assert_ptr_equal(zonealloc_zone_containing(block + offset), zone);
            assert_true(malloc_claimed_address(block + size - 1 - offset));
        }
    }
    assert_false(malloc_zone_claimed_address(zone, NULL));
    assert_false(malloc_claimed_address(NULL));
    assert_false(malloc_claimed_address(&zone));
    assert_null(zonealloc_zone_containing(&zone));
}
