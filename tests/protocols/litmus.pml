/* Two textbook cases, which show that memory.pml allows what C11 allows and forbids the rest. */
#define THREADS 2
#define ATOMICS 4
#define PLAINS 1
#define WRITES 1
#include "memory.pml"

#define DATA 0
#define READY 1
#define WANTS(thread) (2 + (thread))
#define EXCLUSIVE 0

#ifndef PUBLISH
#define PUBLISH RELEASE
#endif
#ifndef SUBSCRIBE
#define SUBSCRIBE ACQUIRE
#endif
#ifndef ANNOUNCE
#define ANNOUNCE SEQ_CST
#endif

/* Store buffering: at most one thread may miss the other's flag. */
inline enter_if_alone()
{
    store(WANTS(_pid), ANNOUNCE, 1);
    load(WANTS(1 - _pid), SEQ_CST, value);
    if
    :: value == 0 -> write_plain(EXCLUSIVE, 1)
    :: else
    fi
}

active proctype publisher()
{
    byte value;
    store(DATA, RELAXED, 1);
    store(READY, PUBLISH, 1);
    enter_if_alone()
}

/* Message passing: whoever sees the flag sees the data. */
active proctype subscriber()
{
    byte ready, value;
    load(READY, SUBSCRIBE, ready);
    load(DATA, RELAXED, value);
    assert(!ready || value == 1);
    enter_if_alone()
}
