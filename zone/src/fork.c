#include "fork.h"

#include "membership.h"
#include "registry.h"

#include <pthread.h>

/* fork takes glibc's lock on the list of streams after the handlers have run, and a thread can be
 * allocating while that lock waits for it. So it is taken first here; it is recursive. */
void stream_list_lock(void) __asm__("_IO_list_lock");
void stream_list_unlock(void) __asm__("_IO_list_unlock");
void stream_list_reset(void) __asm__("_IO_list_resetlock");

static bool lock_zone(malloc_zone_t *table, void *context)
{
    (void)context;
    if (table->introspect && table->introspect->force_lock)
        table->introspect->force_lock(table);
    return true;
}

static bool unlock_zone(malloc_zone_t *table, void *is_child)
{
    const malloc_introspection_t *introspect = table->introspect;
    if (!introspect)
        return true;
    if (*(bool *)is_child && table->version >= 9 && introspect->reinit_lock)
        introspect->reinit_lock(table);
    else if (introspect->force_unlock)
        introspect->force_unlock(table);
    return true;
}

/* Caller-made zones are locked before the rest, since they may allocate under their own locks. */
static void before_fork(void)
{
    stream_list_lock();
    registry_freeze();
    registry_visit_caller_made(lock_zone, NULL);
    membership_freeze();
}

static void after_fork(bool is_child)
{
    membership_thaw();
    registry_visit_caller_made(unlock_zone, &is_child);
    registry_thaw();
}

static void in_parent(void)
{
    after_fork(false);
    stream_list_unlock();
}

static void in_child(void)
{
    registry_forget_readers();
    membership_forget_threads();
    after_fork(true);
    stream_list_reset();
}

void fork_register_handlers(void)
{
    pthread_atfork(before_fork, in_parent, in_child);
}
