/* The lock of every slow path. All zero is unlocked.
 *
 * A lock can also be frozen: held in such a way that the freezing thread passes through it. A
 * thread that has frozen every lock for fork can therefore still allocate in a fork handler. */
#ifndef ZONE_LOCK_H
#define ZONE_LOCK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/single_threaded.h>

enum { LOCK_OPEN, LOCK_HELD };

struct lock {
    atomic_uintptr_t state; /* open, held, or the name of the thread that froze it */
    unsigned freeze_count;
};

void lock_acquire_slow(struct lock *lock);

static inline bool lock_try_acquire(struct lock *lock)
{
    uintptr_t expected = LOCK_OPEN;
    /* No thread starts while a lock is held, so a lone thread stays alone until it releases.
     * Acquire: pairs with the store in lock_release or lock_thaw. */
    return __libc_single_threaded ||
           atomic_compare_exchange_strong_explicit(&lock->state, &expected, LOCK_HELD,
                                                   memory_order_acquire, memory_order_relaxed);
}

static inline void lock_acquire(struct lock *lock)
{
    if (!lock_try_acquire(lock))
        lock_acquire_slow(lock);
}

static inline void lock_release(struct lock *lock)
{
    /* Release: pairs with the exchange in lock_try_acquire. */
    if (atomic_load_explicit(&lock->state, memory_order_relaxed) == LOCK_HELD)
        atomic_store_explicit(&lock->state, LOCK_OPEN, memory_order_release);
}

static inline bool lock_is_frozen(const struct lock *lock)
{
    return atomic_load_explicit(&lock->state, memory_order_relaxed) > LOCK_HELD;
}

/* Calls nest. */
void lock_freeze(struct lock *lock);
void lock_thaw(struct lock *lock);

#endif
