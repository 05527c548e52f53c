#include "stripe.h"

#include "spin.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <time.h>

struct stripe runtime_stripes[STRIPE_KINDS][STRIPES_PER_KIND];
THREAD_LOCAL char runtime_thread_mark;

enum { ROUNDS_OF_SPINNING = 7, ROUNDS_BEFORE_SLEEPING = 32, SLEEP_NANOSECONDS = 50000 };

/* Yielding alone would starve an owner of lower real-time priority. */
static void sleep_briefly(void)
{
    int saved_errno = errno;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    nanosleep(&(struct timespec){.tv_nsec = SLEEP_NANOSECONDS}, NULL);
    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
}

/* Waiters poll, so that unlocking is a plain store. */
static void back_off(unsigned round)
{
    if (round < ROUNDS_OF_SPINNING)
        spin_for(4u << round);
    else if (round < ROUNDS_BEFORE_SLEEPING)
        sched_yield();
    else
        sleep_briefly();
}

/* The loads are relaxed: only this thread ever writes its own mark, and any other value is a hint
 * that stripe_try_lock confirms. */
void stripe_lock_slow(struct stripe *stripe)
{
    if (atomic_load_explicit(&stripe->owner, memory_order_relaxed) == &runtime_thread_mark) {
        stripe->reentries++;
        return;
    }
    unsigned round = 0;
    do
        back_off(round++);
    while (atomic_load_explicit(&stripe->owner, memory_order_relaxed) || !stripe_try_lock(stripe));
}

void stripes_visit_tables(enum stripe_kind kind, void (*visit)(struct table *, void *context),
                          void *context)
{
    for (size_t index = 0; index < STRIPES_PER_KIND; index++) {
        struct stripe *stripe = &runtime_stripes[kind][index];
        if (stripe_is_populated(stripe)) {
            stripe_lock(stripe);
            visit(stripe->table, context);
            stripe_unlock(stripe);
        }
    }
}

static struct stripe *stripe_in_lock_order(size_t position)
{
    return &runtime_stripes[position / STRIPES_PER_KIND][position % STRIPES_PER_KIND];
}

void stripes_lock_all(void)
{
    for (size_t position = 0; position < STRIPE_KINDS * STRIPES_PER_KIND; position++)
        stripe_lock(stripe_in_lock_order(position));
}

void stripes_unlock_all(void)
{
    for (size_t position = 0; position < STRIPE_KINDS * STRIPES_PER_KIND; position++)
        stripe_unlock(stripe_in_lock_order(position));
}
