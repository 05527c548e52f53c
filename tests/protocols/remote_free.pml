/* Two threads free blocks of a page while its owner merges their frees and clears the slots that it
 * finds free, as a refill does.
 *
 *   - A slot is cleared only after the freer's last use of it.
 *   - No free is lost: a remote bit that is left has its notice, so a later merge will find it.
 *   - A freed slot never looks live, even in mid-merge, so a second free of it is caught. */
#define THREADS 3
#define SLOTS 2
#define FIRST_STATE 0 /* current */
#include "page.pml"

inline finish()
{
    d_step {
        finished++;
        assert(finished < THREADS || (NEWEST(FREE_BITS).value == ALL_SLOTS ||
                                      NEWEST(OWNER).value == PENDING));
        assert(finished < THREADS ||
               (NEWEST(FREE_BITS).value ^ NEWEST(REMOTE_BITS).value) == ALL_SLOTS)
    }
}

active [SLOTS] proctype freer()
{
    LOCALS;
    finish_with(_pid);
    remote_free(_pid);
    page_slot_is_live(_pid);
    assert(!answer);
    forget_locals();
    finish()
}

inline merge_and_clear()
{
    lock();
    merge_remote_frees();
    unlock();
    load(FREE_BITS, RELAXED, free);
    atomic {
        for (value : 0 .. SLOTS - 1) {
            if
            :: free & (1 << value) -> write_plain(BLOCK(value), 0)
            :: else
            fi
        }
        skip
    }
    forget_locals()
}

active proctype page_owner()
{
    LOCALS;
    merge_and_clear();
    merge_and_clear();
    finish()
}
