/* Writes outside a live block must leave the allocator's own state whole. */
#include "harness.h"
#include "workers.h"
#include "zones.h"

#include <string.h>

/* Bytes that would make a null, a wild and an all-ones link or bitmap. */
static const unsigned char garbage[] = {0x00, 0x41, 0xFF};

static void expect_zone_works(group_t *survivors)
{
    assert_true(malloc_zone_check(survivors->zone));
    group_t *fresh = new_group(survivors->zone, survivors->size);
    allocate_group(fresh);
    expect_disjoint(memcpy(new_group(NULL, 16)->blocks, fresh->blocks, sizeof fresh->blocks),
                    fresh->count, fresh->size);
    free_group(survivors);
    free_group(fresh);
    expect_empty(survivors->zone);
}

static void write_after_free(worker_t *freeing_thread)
{
    for (size_t index = 0; index < LENGTH_OF(garbage); index++) {
        FOR_EACH_TIER(size) {
            /* A freed mapping is gone, and writing to it faults. */
            if (size == MAPPING_SIZE)
                continue;
            group_t *group = new_group(create_zone(), size);
            allocate_group(group);
            group_t *stale = memcpy(new_group(NULL, size), group, sizeof *group);
            worker_run(freeing_thread, thin_group, group);
            for (size_t freed = 1; freed < stale->count; freed += 2)
                memset(stale->blocks[freed], garbage[index], size);
            expect_zone_works(group);
        }
    }
}

TEST(writes_after_the_owners_free_leave_the_allocator_sound)
{
    write_after_free(NULL);
}

TEST(writes_after_another_threads_free_leave_the_allocator_sound)
{
    worker_t other;
    worker_start(&other);
    write_after_free(&other);
    worker_stop(&other);
}

TEST(calloc_clears_what_was_written_after_free)
{
    FOR_EACH_TIER(size) {
        if (size == MAPPING_SIZE)
            continue;
        group_t *group = new_group(create_zone(), size);
        allocate_group(group);
        malloc_zone_batch_free(
            group->zone, memcpy(new_group(NULL, size)->blocks, group->blocks, sizeof group->blocks),
            group->count);
        for (size_t index = 0; index < group->count; index++)
            memset(group->blocks[index], 0x41, size);
        allocate_zeroed_group(group);
    }
}

TEST(overflows_and_underflows_into_free_neighbours_leave_the_allocator_sound)
{
    for (size_t index = 0; index < LENGTH_OF(garbage); index++) {
        FOR_EACH_TIER(size) {
            if (size == MAPPING_SIZE)
                continue;
            group_t *group = new_group(create_zone(), size);
            group->count += 2;
            group->count = group->count < 1000 ? group->count : 1000;
            allocate_group(group);
            group_t *stale = memcpy(new_group(NULL, size), group, sizeof *group);
            thin_group(group);
            size_t usable = malloc_size(group->blocks[0]);
            size_t spills = 0;
            for (size_t freed = 1; freed < stale->count; freed += 2) {
                char *hole = stale->blocks[freed];
                if (malloc_size(hole - usable) || malloc_size(hole + usable)) {
                    memset(hole, garbage[index], usable);
                    spills++;
                }
            }
            assert_at_least(spills, 1);
            expect_zone_works(group);
        }
    }
}
