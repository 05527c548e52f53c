/* Ties an owner to the calling thread, from its first allocation to its end.
 *
 * The fast paths see the owner through zonealloc_cursors_1. That points at an owner with nothing in
 * it while the thread has none, and also while a debugging aid needs every call on the slow path.
 */
#ifndef ZONE_THREAD_H
#define ZONE_THREAD_H

#include "checkers.h"
#include "owner.h"
#include "settings.h"

struct thread {
    struct owner *owner;
    uint8_t ownerless_frees;
    uint8_t skipped_polls;
    bool ended; /* its key destructor has run, so an owner is only borrowed for each call */
};

extern THREAD_LOCAL struct thread this_thread;

static inline bool is_debugging(void)
{
    return CHECKERS || atomic_load_explicit(&settings.scribble, memory_order_relaxed);
}

struct owner *thread_attach_slow(void);
void thread_detach(void);

/* The thread's owner, until thread_leave. NULL when memory is out. */
static inline struct owner *thread_enter(void)
{
    return LIKELY(this_thread.owner) ? this_thread.owner : thread_attach_slow();
}

/* A thread that only frees gains from an owner's window. One that frees just a few blocks is not
 * given an owner: that may be the C library, after the thread's key destructors. */
static inline void thread_note_slow_free(void)
{
    if (!this_thread.owner && !this_thread.ended && ++this_thread.ownerless_frees == 0)
        thread_attach_slow();
}

static inline void thread_leave(void)
{
    if (UNLIKELY(this_thread.ended))
        thread_detach();
}

#endif
