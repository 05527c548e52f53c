/* @synchronized. An object has a monitor only while some thread holds or awaits it. */
#include "fatal.h"
#include "stripe.h"

#include <objc/objc-sync.h>
#include <pthread.h>
#include <stdlib.h>

/* The mutex is not a recursive one, which a forked child could not unlock. The stripe guards the
 * other fields. */
struct monitor {
    pthread_mutex_t mutex;
    const char *owner;
    size_t depth;
    size_t threads; /* the owner and those waiting */
};

int objc_sync_enter(id object)
{
    if (!object)
        return OBJC_SYNC_SUCCESS;
    struct stripe *stripe = stripe_lock_for(STRIPE_SYNCHRONIZED, object);
    struct table_pair *entry = stripe_insert(stripe, sizeof *entry, object);
    struct monitor *monitor = entry->value;
    if (!monitor) {
        entry->value = monitor = allocated_or_fatal(malloc(sizeof *monitor));
        *monitor = (struct monitor){.mutex = PTHREAD_MUTEX_INITIALIZER};
    }
    if (monitor->owner != &runtime_thread_mark) {
        monitor->threads++;
        if (pthread_mutex_trylock(&monitor->mutex) != 0) {
            stripe_unlock(stripe);
            pthread_mutex_lock(&monitor->mutex);
            stripe_lock(stripe);
        }
        monitor->owner = &runtime_thread_mark;
    }
    monitor->depth++;
    stripe_unlock(stripe);
    return OBJC_SYNC_SUCCESS;
}

int objc_sync_exit(id object)
{
    if (!object)
        return OBJC_SYNC_SUCCESS;
    struct stripe *stripe = stripe_lock_for(STRIPE_SYNCHRONIZED, object);
    struct table_pair *entry = stripe_find(stripe, sizeof *entry, object);
    struct monitor *monitor = entry ? entry->value : NULL;
    bool is_owner = monitor && monitor->owner == &runtime_thread_mark;
    if (is_owner && --monitor->depth == 0) {
        monitor->owner = NULL;
        pthread_mutex_unlock(&monitor->mutex);
        if (--monitor->threads == 0) {
            pthread_mutex_destroy(&monitor->mutex);
            free(monitor);
            stripe_remove(stripe, sizeof *entry, entry);
        }
    }
    stripe_unlock(stripe);
    return is_owner ? OBJC_SYNC_SUCCESS : OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
}
