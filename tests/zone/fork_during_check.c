/* Checking the heap and forking both hold every lock, so one must wait for the other. */
#include "arena.h"
#include "harness.h"
#include "workers.h"

#include <stdatomic.h>
#include <unistd.h>
#include <zonealloc.h>

__typeof__(arena_verify) real_arena_verify __asm__("__real_arena_verify");
__typeof__(arena_verify) lingering_arena_verify __asm__("__wrap_arena_verify");

static atomic_bool has_lingered;
static atomic_bool is_lingering;

/* The verifier calls this with the locks held. */
bool lingering_arena_verify(void)
{
    if (!has_lingered) {
        is_lingering = true;
        has_lingered = true;
        usleep(200000);
        is_lingering = false;
    }
    return real_arena_verify();
}

static void check_heap(void *unused)
{
    (void)unused;
    assert_false(is_lingering);
    assert_true(malloc_zone_check(NULL));
}

TEST(fork_waits_for_a_check_that_is_under_way)
{
    worker_t checker;
    worker_start(&checker);
    worker_post(&checker, check_heap, NULL);
    while (!has_lingered)
        usleep(100);
    expect_success(run_in_child(check_heap, NULL));
    worker_wait(&checker);
    worker_stop(&checker);
}
