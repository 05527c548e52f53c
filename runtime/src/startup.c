/* Starts the runtime, and carries it across fork. */
#include "autorelease.h"
#include "discard.h"
#include "dispatch.h"
#include "fatal.h"
#include "initialize.h"
#include "nsobject.h"
#include "object_memory.h"
#include "resident.h"
#include "runtime_lock.h"
#include "selector.h"
#include "stripe.h"

#include <pthread.h>
#include <stdlib.h>
#include <strings.h>

/* The runtime lock guards this. With one thread, no stripe can be in another's hands, and leaving
 * them alone saves the fork their pages. */
static bool fork_holds_stripes;

static void before_fork(void)
{
    bool has_threads = !process_is_single_threaded();
    if (has_threads)
        stripes_lock_all();
    runtime_lock();
    fork_holds_stripes = has_threads;
}

static void after_fork(void)
{
    bool holds_stripes = fork_holds_stripes;
    runtime_unlock();
    if (holds_stripes)
        stripes_unlock_all();
}

static void after_fork_in_child(void)
{
    runtime_forget_waiters();
    initialize_forget_other_threads();
    after_fork();
}

static bool environment_says_yes(const char *name)
{
    const char *value = secure_getenv(name);
    return value && (strcasecmp(value, "YES") == 0 || strcmp(value, "1") == 0);
}

static void start_runtime(void)
{
    dispatch_start();
    object_memory_start();
    autorelease_start();
    residents_start();

    runtime_lock();
    if (environment_says_yes("OBJC_DISABLE_NONPOINTER_ISA"))
        class_disable_nonpointer_isa();
    selectors_start();
    nsobject_start();
    runtime_unlock();

    if (!zonealloc_observe_discards(discard_objects_of))
        runtime_fatal("the zone library has no room for another discard observer");
    /* The handler that is set last is run first, and objects can be allocated with a stripe held.
     * So the allocators must have set theirs, which a first allocation makes sure of. */
    zonealloc_free(zonealloc_malloc(1));
    if (pthread_atfork(before_fork, after_fork, after_fork_in_child) != 0)
        runtime_fatal("out of memory for the fork handlers");
}

/* A constructor of priority 100, which compilers keep for themselves. In a static link it has to
 * come before the one in image.h, and before any of the program's. */
__attribute__((used,
               section(".init_array.00100"))) static void (*constructor)(void) = start_runtime;
