/* The last live blocks of an open page are freed at once: by two other threads, and with
 * OWNER_FREES=1 by the page's owner too. Whichever thread finds nothing live retires the page.
 *
 *   - The page is retired at most once, and only after every use of its blocks and descriptor.
 *   - Remote frees alone always retire it. With the owner's lock-free path in the race it may stay,
 *     but then open and with its notice, which is where heap_release_unused looks. */
#ifndef OWNER_FREES
#define OWNER_FREES 0
#endif
#define FREERS 2
#define SLOTS (FREERS + OWNER_FREES)
#define THREADS SLOTS
#define FIRST_STATE 1 /* open */
#include "page.pml"

#define AWAITS_SWEEP                                                    \
    (NEWEST(STATE).value == OPEN && NEWEST(OWNER).value == PENDING &&   \
     (NEWEST(FREE_BITS).value ^ NEWEST(REMOTE_BITS).value) == ALL_SLOTS)

inline finish()
{
    d_step {
        finished++;
        assert(finished < THREADS || retirements == 1 || (OWNER_FREES && AWAITS_SWEEP))
    }
}

active [FREERS] proctype freer()
{
    LOCALS;
    finish_with(_pid);
    remote_free(_pid);
    finish()
}

#if OWNER_FREES
/* free_slot. The countdown is not 0, because other slots are live as far as the owner knows. */
active proctype page_owner()
{
    LOCALS;
    finish_with(_pid);
    load(OWNER, RELAXED, owner);
    if
    :: owner == OWNED -> /* free_owned_slot */
        load(FREE_BITS, RELAXED, free);
        write_plain(COUNTDOWN, 0);
        store(FREE_BITS, FREE_OWNED, free | (1 << _pid))
    :: owner == PENDING -> remote_free(_pid)
    :: owner == PENDING -> /* free_as_owner */
        lock();
        merge_remote_frees();
        load(FREE_BITS, RELAXED, free);
        store(FREE_BITS, RELAXED, free | (1 << _pid));
        file_page();
        unlock()
    fi;
    forget_locals();
    finish()
}
#endif
