#include "thread.h"

#include "fork.h"
#include "membership.h"

#include <pthread.h>

static uint64_t no_free_slot;

/* Never written: every fast path misses in it. */
static struct owner nobody = {
    .window.start = NO_WINDOW,
    .default_heap.cursors = {[FIRST_PLAIN_LANE... LANE_COUNT - 1] = {.word = &no_free_slot}}};

THREAD_LOCAL struct zonealloc_cursor *zonealloc_cursors_1 = nobody.default_heap.cursors;
THREAD_LOCAL struct thread this_thread;

static pthread_key_t end_key;
static atomic_bool has_end_key;

static void set_owner(struct owner *owner)
{
    this_thread.owner = owner;
    zonealloc_cursors_1 = (owner && !is_debugging() ? owner : &nobody)->default_heap.cursors;
}

void thread_detach(void)
{
    struct owner *owner = this_thread.owner;
    set_owner(NULL);
    if (owner)
        membership_retire_owner(owner);
}

static void end_thread(void *owner)
{
    (void)owner;
    this_thread.ended = true;
    thread_detach();
}

/* Runs at the first allocation or in the constructor, whichever is first: the sooner the fork
 * handlers are registered, the fewer of the program's own run while the allocator is frozen. */
static void start_process(void)
{
    static atomic_flag started = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&started))
        return;
    settings_read();
    has_end_key = pthread_key_create(&end_key, end_thread) == 0;
    fork_register_handlers();
}

/* Both calls into the C library may allocate, so the owner is in place before them. */
struct owner *thread_attach_slow(void)
{
    struct owner *owner = membership_hire_owner();
    this_thread.owner = owner;
    if (owner && !this_thread.ended) {
        start_process();
        if (has_end_key)
            pthread_setspecific(end_key, owner);
    }
    set_owner(owner);
    return owner;
}

__attribute__((constructor(101))) static void start_library(void)
{
    start_process();
    /* The first allocation may have come before there was an environment to read. */
    settings_read();
    set_owner(this_thread.owner);
    if (settings.help)
        settings_print_help();
}
