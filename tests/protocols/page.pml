/* One page of one owner, with one bitmap word, and the code that frees its slots. Each inline is
 * the C function of that name; those that C calls under the owner's lock need it here too.
 *
 * Orders from zone/src/remote.h:
 *   PROBE_REMOTE:   remote = __atomic_load_n(remote_word,
 *   SET_REMOTE:     compare_exchange_n(remote_word,
 *   RETRY_REMOTE:   true, __ATOMIC_SEQ_CST,
 *   READ_FLAG:      !(atomic_load
 * Orders from zone/src/page.h:
 *   CHECK_REMOTE:   remote = __atomic_load_n(
 * Orders from zone/src/heap.c:
 *   CLEAR_FLAG:     &page->owner, owner & ~OWNER_PENDING
 *   READ_REMOTE:    remote = __atomic_load_n(remote_word,
 *   CLEAR_REMOTE:   fetch_and(remote_word,
 *   SET_FLAG:       &page->owner, page_owner_word(page) | OWNER_PENDING
 * Orders from zone/src/page.c:
 *   READ_FREE:      dead = __atomic_load_n(
 * Orders from zone/src/fast_path.h:
 *   FREE_OWNED:     store_n(word, before |
 *
 * A model defines THREADS, SLOTS and FIRST_STATE. All the slots start live. */
#define ATOMICS 4
#define PLAINS (SLOTS + 2)
#define WRITES 7
#include "memory.pml"

#define FREE_BITS 0
#define REMOTE_BITS 1
#define OWNER 2
#define STATE 3

#define BLOCK(slot) (slot)
#define GEOMETRY SLOTS /* start, slot_count and the rest of what free reads */
#define COUNTDOWN (SLOTS + 1)

/* Values of OWNER. */
#define OWNED 0
#define PENDING 1
#define NO_OWNER 2

/* Values of STATE, which is stored relative to the first so that it starts as 0. */
#define CURRENT (0 ^ FIRST_STATE)
#define OPEN (1 ^ FIRST_STATE)
#define SPARE (2 ^ FIRST_STATE)

#define ALL_SLOTS ((1 << SLOTS) - 1)
#define LOCALS byte owner, state, free, remote, value; bool answer

byte retirements;
byte finished;

/* Dead locals would only multiply the states. */
inline forget_locals()
{
    d_step { owner = 0; state = 0; free = 0; remote = 0; value = 0; answer = false }
}

inline page_slot_is_live(slot)
{
    load(REMOTE_BITS, CHECK_REMOTE, remote);
    load(FREE_BITS, RELAXED, free);
    answer = !((remote | free) & (1 << slot))
}

inline page_has_no_live_slot()
{
    load(OWNER, RELAXED, owner);
    load(FREE_BITS, READ_FREE, free);
    if
    :: owner == PENDING -> load(REMOTE_BITS, RELAXED, remote)
    :: else -> remote = 0
    fi;
    answer = (free | remote) == ALL_SLOTS
}

inline merge_remote_frees()
{
    load(OWNER, RELAXED, owner);
    if
    :: owner == PENDING ->
        store(OWNER, CLEAR_FLAG, OWNED);
        load(REMOTE_BITS, READ_REMOTE, remote);
        if
        :: remote ->
            load(FREE_BITS, RELAXED, free);
            assert(!(free & remote));
            store(FREE_BITS, RELAXED, free | remote);
            update(REMOTE_BITS, CLEAR_REMOTE, value, value & ~remote)
        :: else
        fi
    :: else
    fi
}

/* The page becomes a spare or goes back to the arena. Either way all of it is written next. */
inline retire_page()
{
    atomic { retirements++; assert(retirements == 1) }
    if
    :: store(STATE, RELAXED, SPARE)
    :: store(OWNER, RELAXED, NO_OWNER)
    fi;
    atomic {
        for (value : 0 .. PLAINS - 1) { write_plain(value, 0) }
        skip
    }
}

inline file_page()
{
    load(FREE_BITS, RELAXED, free);
    if
    :: free == ALL_SLOTS -> retire_page()
    :: else -> write_plain(COUNTDOWN, 1)
    fi
}

inline heap_notice_remote_frees()
{
    store(OWNER, SET_FLAG, PENDING);
    load(STATE, RELAXED, state);
    if
    :: state == OPEN ->
        page_has_no_live_slot();
        if
        :: answer -> merge_remote_frees(); file_page()
        :: else
        fi
    :: else
    fi
}

inline remote_send_notice()
{
    forget_locals();
    lock();
    load(OWNER, ACQUIRE, owner);
    if
    :: owner != NO_OWNER -> heap_notice_remote_frees()
    :: else
    fi;
    unlock()
}

inline remote_free(slot)
{
    load(REMOTE_BITS, PROBE_REMOTE, remote);
    do
    :: load(FREE_BITS, RELAXED, free);
       assert(!((remote | free) & (1 << slot)));
       compare_exchange(REMOTE_BITS, SET_REMOTE, RETRY_REMOTE, remote, remote | (1 << slot),
                        answer);
       if
       :: answer -> break
       :: else
       fi
    od;
    load(OWNER, READ_FLAG, owner);
    load(STATE, RELAXED, state);
    if
    :: owner == PENDING && ((remote | free | (1 << slot)) != ALL_SLOTS || state == CURRENT)
    :: else -> remote_send_notice()
    fi;
    forget_locals()
}

/* The program's last use of a block, and free's look at the descriptor. */
inline finish_with(slot)
{
    atomic { write_plain(BLOCK(slot), 1); read_plain(GEOMETRY, value) }
}
