/* Destroying zones that other threads have used, and frees that race for a page. */
#include "harness.h"
#include "memory_use.h"
#include "platform.h"
#include "workers.h"
#include "zones.h"

#include <sched.h>
#include <stdatomic.h>

enum { THREAD_COUNT = 4, BLOCKS_PER_THREAD = 150 };

typedef struct {
    worker_t worker;
    group_t *group;
} user_t;

static void start_users(user_t *users)
{
    for (user_t *user = users; user < users + THREAD_COUNT; user++) {
        user->group = new_group(NULL, SLOT_SIZE);
        user->group->count = BLOCKS_PER_THREAD;
        worker_start(&user->worker);
    }
}

/* Leaves each thread with a part-used page, and with frees of its neighbour's blocks. */
static void use_zone(user_t *users, malloc_zone_t *zone)
{
    static void *blocks[THREAD_COUNT * BLOCKS_PER_THREAD];
    size_t count = 0;
    for (user_t *user = users; user < users + THREAD_COUNT; user++) {
        user->group->zone = zone;
        worker_post(&user->worker, allocate_zeroed_group, user->group);
    }
    for (user_t *user = users; user < users + THREAD_COUNT; user++) {
        worker_wait(&user->worker);
        for (size_t index = 0; index < BLOCKS_PER_THREAD; index++)
            blocks[count++] = user->group->blocks[index];
    }
    expect_disjoint(blocks, count, SLOT_SIZE);
    assert_int_equal(statistics_of(zone).live_blocks, count);
    for (size_t index = 0; index < THREAD_COUNT; index++)
        worker_run(&users[index].worker, thin_group, users[(index + 1) % THREAD_COUNT].group);
    assert_true(malloc_zone_check(zone));
}

static void destroy_zones_under_threads(bool threads_exit)
{
    user_t users[THREAD_COUNT];
    start_users(users);
    size_t baseline = resident_bytes();
    size_t reused_addresses = 0;
    malloc_zone_t *zone = create_zone();
    for (size_t round = 0; round < scaled(600); round++) {
        use_zone(users, zone);
        size_t exiting = threads_exit ? 1 + round % THREAD_COUNT : 0;
        for (size_t index = 0; index < exiting; index++)
            worker_dismiss(&users[index].worker);
        uintptr_t old_address = (uintptr_t)zone;
        malloc_destroy_zone(zone);
        zone = create_zone();
        reused_addresses += (uintptr_t)zone == old_address;
        for (size_t index = 0; index < exiting; index++) {
            worker_join(&users[index].worker);
            worker_start(&users[index].worker);
        }
        expect_empty(zone);
    }
    assert_at_least(reused_addresses, 1);
    expect_memory_at_most("growth", resident_growth_since(baseline), 4 * MIB);
    for (size_t index = 0; index < THREAD_COUNT; index++)
        worker_stop(&users[index].worker);
    expect_empty(zone);
}

TEST(parked_threads_allocate_from_the_zone_that_took_a_destroyed_ones_address)
{
    destroy_zones_under_threads(false);
}

TEST(threads_can_exit_while_a_zone_that_they_used_is_destroyed)
{
    destroy_zones_under_threads(true);
}

static void create_use_and_destroy(void *group_context)
{
    group_t *group = group_context;
    for (size_t round = 0; round < scaled(2000); round++) {
        group->zone = create_zone();
        allocate_zeroed_group(group);
        verify_group(group);
        malloc_destroy_zone(group->zone);
    }
}

TEST(threads_create_and_destroy_their_own_zones_at_once)
{
    user_t users[THREAD_COUNT];
    start_users(users);
    for (user_t *user = users; user < users + THREAD_COUNT; user++)
        worker_post(&user->worker, create_use_and_destroy, user->group);
    for (user_t *user = users; user < users + THREAD_COUNT; user++) {
        worker_wait(&user->worker);
        worker_stop(&user->worker);
    }
    assert_int_equal(malloc_num_zones, 1);
    assert_true(malloc_zone_check(NULL));
}

static atomic_size_t arrivals;

/* Returns in both threads as nearly at once as the machine allows. */
static void meet(void)
{
    size_t target = (atomic_fetch_add(&arrivals, 1) / 2 + 1) * 2;
    for (unsigned spins = 0; arrivals < target; spins++) {
        if (spins > 2000)
            sched_yield();
    }
}

static void free_every_other(group_t *group, size_t first)
{
    meet();
    for (size_t index = first; index < group->count; index += 2)
        malloc_zone_free(group->zone, group->blocks[index]);
}

static void free_the_odd_ones(void *group)
{
    free_every_other(group, 1);
}

/* The threads run down the same pages side by side, so each page's last two blocks race. */
TEST(a_page_whose_last_blocks_two_threads_free_at_once_is_released_once)
{
    worker_t other;
    worker_start(&other);
    group_t *group = new_group(create_zone(), LARGEST_SLOT_SIZE);
    group->count = 24;
    for (size_t round = 0; round < scaled(1500); round++) {
        group->size = LARGEST_SLOT_SIZE >> round % 4;
        allocate_group(group);
        expect_disjoint(group->blocks, group->count, group->size);
        worker_post(&other, free_the_odd_ones, group);
        free_every_other(group, 0);
        worker_wait(&other);
        expect_empty(group->zone);
    }
    worker_stop(&other);
    malloc_zone_pressure_relief(group->zone, 0);
    assert_at_most(statistics_of(group->zone).committed_bytes, MIB);
}
