/* Locked tables, chosen by address, for what an object keeps outside itself.
 *
 * Lock order: the kinds as listed, then by address within a kind, then the runtime lock. The locks
 * are recursive, because a class's own -retain or -retainWeakReference is called with one held. */
#ifndef ZONEOBJC_STRIPE_H
#define ZONEOBJC_STRIPE_H

#include "hints.h"
#include "single_threaded.h"
#include "table.h"

#include <stdatomic.h>
#include <stdbool.h>

enum stripe_kind {
    STRIPE_PROPERTY,
    STRIPE_ASSOCIATION,
    STRIPE_SYNCHRONIZED,
    STRIPE_SIDE_TABLE,
    STRIPE_RESIDENT,
    STRIPE_KINDS
};

/* A thread's objects come from pages of its own. Neighbours therefore share a stripe, and its
 * cache line stays with that thread. */
enum { STRIPES_PER_KIND = 256, STRIPE_SPAN_SHIFT = 10 };

struct stripe {
    _Alignas(64) _Atomic(const char *) owner;
    unsigned reentries;
    atomic_bool populated; /* whether the table has entries */
    struct table *table;
};

#pragma GCC visibility push(hidden)
extern struct stripe runtime_stripes[STRIPE_KINDS][STRIPES_PER_KIND];
/* Its address names the calling thread, and a forked child keeps it. */
extern THREAD_LOCAL char runtime_thread_mark;
#pragma GCC visibility pop

static ALWAYS_INLINE struct stripe *stripe_for(enum stripe_kind kind, const void *address)
{
    uintptr_t span = (uintptr_t)address >> STRIPE_SPAN_SHIFT;
    /* Threads' pages and stacks lie at multiples of large powers of two: spread those too. */
    uintptr_t window = (span / STRIPES_PER_KIND) * 0x9e3779b97f4a7c15 >> 56;
    return &runtime_stripes[kind][(span + window) % STRIPES_PER_KIND];
}

void stripe_lock_slow(struct stripe *stripe);

static ALWAYS_INLINE bool stripe_try_lock(struct stripe *stripe)
{
    const char *nobody = NULL;
    if (process_is_single_threaded()) {
        /* Relaxed: pthread_create orders this before anything that a later thread does. */
        if (slowpath(atomic_load_explicit(&stripe->owner, memory_order_relaxed)))
            return false;
        atomic_store_explicit(&stripe->owner, &runtime_thread_mark, memory_order_relaxed);
        return true;
    }
    /* Acquire: pairs with the release in stripe_unlock. */
    return atomic_compare_exchange_strong_explicit(&stripe->owner, &nobody, &runtime_thread_mark,
                                                   memory_order_acquire, memory_order_relaxed);
}

static ALWAYS_INLINE void stripe_lock(struct stripe *stripe)
{
    if (slowpath(!stripe_try_lock(stripe)))
        stripe_lock_slow(stripe);
}

static ALWAYS_INLINE void stripe_unlock(struct stripe *stripe)
{
    if (slowpath(stripe->reentries))
        stripe->reentries--;
    else /* Release: pairs with the acquire in stripe_try_lock. */
        atomic_store_explicit(&stripe->owner, NULL, memory_order_release);
}

static ALWAYS_INLINE struct stripe *stripe_lock_for(enum stripe_kind kind, const void *address)
{
    struct stripe *stripe = stripe_for(kind, address);
    stripe_lock(stripe);
    return stripe;
}

/* The two are of one kind, and may be the same. */
static ALWAYS_INLINE void stripe_lock_both(struct stripe *one, struct stripe *other)
{
    stripe_lock(one < other ? one : other);
    if (one != other)
        stripe_lock(one < other ? other : one);
}

static ALWAYS_INLINE void stripe_unlock_both(struct stripe *one, struct stripe *other)
{
    stripe_unlock(one);
    if (one != other)
        stripe_unlock(other);
}

/* Needs no lock. False proves that an object which the caller owns has no entry: whatever made one
 * came before the caller's ownership, and left this true. */
static ALWAYS_INLINE bool stripe_is_populated(struct stripe *stripe)
{
    /* Acquire: pairs with the release in stripe_remove. */
    return atomic_load_explicit(&stripe->populated, memory_order_acquire);
}

/* The table's operations, with the stripe locked. */

static ALWAYS_INLINE void *stripe_find(struct stripe *stripe, size_t entry_size, const void *key)
{
    return table_find(stripe->table, entry_size, (uintptr_t)key);
}

static ALWAYS_INLINE void *stripe_insert(struct stripe *stripe, size_t entry_size, const void *key)
{
    /* Relaxed: a reader that sees true goes on to take the lock. */
    atomic_store_explicit(&stripe->populated, true, memory_order_relaxed);
    return table_insert(&stripe->table, entry_size, (uintptr_t)key);
}

static ALWAYS_INLINE void stripe_remove(struct stripe *stripe, size_t entry_size, void *entry)
{
    table_remove(&stripe->table, entry_size, entry);
    /* Release: pairs with stripe_is_populated, whose caller skips the lock. */
    if (!stripe->table->count)
        atomic_store_explicit(&stripe->populated, false, memory_order_release);
}

/* Visits each table that has entries, with its stripe locked. */
void stripes_visit_tables(enum stripe_kind kind, void (*visit)(struct table *, void *context),
                          void *context);

/* Around fork. */
void stripes_lock_all(void);
void stripes_unlock_all(void);

#endif
