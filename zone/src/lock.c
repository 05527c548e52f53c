#include "lock.h"

#include "compiler.h"
#include "kernel.h"

enum { SPINS = 1000, YIELDS = 16 };

/* Its address names the thread, and is the same in a forked child. */
static THREAD_LOCAL char thread_name;

void lock_acquire_slow(struct lock *lock)
{
    for (unsigned attempt = 0;; attempt++) {
        uintptr_t state = atomic_load_explicit(&lock->state, memory_order_relaxed);
        if (state == (uintptr_t)&thread_name || (state == LOCK_OPEN && lock_try_acquire(lock)))
            return;
        /* Yielding alone would starve a holder of lower real-time priority. */
        if (attempt >= SPINS + YIELDS)
            kernel_nap();
        else if (attempt >= SPINS)
            kernel_yield();
    }
}

void lock_freeze(struct lock *lock)
{
    lock_acquire(lock);
    atomic_store_explicit(&lock->state, (uintptr_t)&thread_name, memory_order_relaxed);
    lock->freeze_count++;
}

void lock_thaw(struct lock *lock)
{
    /* A lock that was made after the freeze began is not frozen. Release: pairs with the exchange
     * in lock_try_acquire. */
    if (lock_is_frozen(lock) && --lock->freeze_count == 0)
        atomic_store_explicit(&lock->state, LOCK_OPEN, memory_order_release);
}
