/* C11's memory model, for Spin, which by itself knows only sequential consistency.
 *
 * An atomic location keeps every value that was written to it. A thread has a view: for each
 * location, the oldest write that it may still read. A load takes any write from there on, so it
 * can be stale, and two writes can be seen in either order. A release attaches the writer's view to
 * the write, and an acquire adds that view to the reader's. A read-modify-write takes the newest
 * write and passes its view on.
 *
 * A view also holds a clock for each thread, by which plain accesses are checked: two that conflict
 * and are not ordered by happens-before fail an assertion.
 *
 * Not modelled: fences, a relaxed load that reads a write which has yet to run (load buffering),
 * and a write that takes its place before an earlier one to the same location. The clocks still
 * report a plain access that the last two would endanger.
 *
 * A model defines THREADS, ATOMICS, PLAINS and WRITES (the most to one atomic) before including
 * this. Locations are numbered from 0 and start as 0. A thread is known by its _pid. There is one
 * lock. */

#define RELAXED 0
#define ACQUIRE 1
#define RELEASE 2
#define ACQ_REL 3
#define SEQ_CST 7

#define VIEW_SIZE (ATOMICS + THREADS)
#define CLOCK(thread) (ATOMICS + (thread))

typedef View { byte at[VIEW_SIZE] }
typedef Write { byte value; View view }
typedef Atomic { byte newest; Write write[WRITES + 1] }
typedef Plain { byte value; byte writer; byte written_at; byte read_at[THREADS] }

Atomic atomics[ATOMICS];
Plain plains[PLAINS];
View seen[THREADS];
View sequential; /* the last sequentially consistent writes, which such a load cannot miss */
View last_unlock;
bool locked;
byte picked; /* 0 between operations, so that it adds no states */
hidden byte entry;

#define NEWEST(location) atomics[location].write[atomics[location].newest]
#define MAX(a, b) ((a) > (b) -> (a) : (b))
#define JOIN(into, from, count) \
    for (entry : 0 .. (count) - 1) { into.at[entry] = MAX(into.at[entry], from.at[entry]) } skip

inline read_picked(location, order, result)
{
    result = atomics[location].write[picked].value;
    seen[_pid].at[location] = picked;
    if
    :: (order) & ACQUIRE -> JOIN(seen[_pid], atomics[location].write[picked].view, VIEW_SIZE)
    :: else
    fi;
    picked = 0
}

inline append(location, order, stored)
{
    assert(atomics[location].newest < WRITES);
    atomics[location].newest++;
    NEWEST(location).value = stored;
    seen[_pid].at[location] = atomics[location].newest;
    if
    :: (order) & RELEASE -> JOIN(NEWEST(location).view, seen[_pid], VIEW_SIZE)
    :: else
    fi;
    sequential.at[location] =
        ((order) == SEQ_CST -> atomics[location].newest : sequential.at[location])
}

inline load(location, order, result)
{
    atomic {
        picked = MAX(seen[_pid].at[location], ((order) == SEQ_CST -> sequential.at[location] : 0));
        do
        :: picked < atomics[location].newest -> picked++
        :: break
        od;
        skip;
        d_step { read_picked(location, order, result) }
    }
}

inline store(location, order, stored)
{
    d_step { append(location, order, stored) }
}

inline replace_newest(location, order, old, updated)
{
    picked = atomics[location].newest;
    read_picked(location, order, old);
    append(location, order, updated);
    JOIN(NEWEST(location).view, atomics[location].write[atomics[location].newest - 1].view,
         VIEW_SIZE)
}

/* Any read-modify-write: `updated` is an expression of `old`. */
inline update(location, order, old, updated)
{
    d_step { replace_newest(location, order, old, updated) }
}

/* A failure that is spurious or stale would only send its caller round again. */
inline compare_exchange(location, order, failure_order, expected, desired, succeeded)
{
    d_step {
        succeeded = NEWEST(location).value == expected;
        if
        :: succeeded -> replace_newest(location, order, expected, desired)
        :: else -> picked = atomics[location].newest; read_picked(location, failure_order, expected)
        fi
    }
}

inline follow_last_write(location)
{
    assert(plains[location].written_at <= seen[_pid].at[CLOCK(plains[location].writer)]);
    seen[_pid].at[CLOCK(_pid)]++
}

inline read_plain(location, result)
{
    d_step {
        follow_last_write(location);
        plains[location].read_at[_pid] = seen[_pid].at[CLOCK(_pid)];
        result = plains[location].value
    }
}

inline write_plain(location, stored)
{
    d_step {
        follow_last_write(location);
        for (entry : 0 .. THREADS - 1) {
            assert(plains[location].read_at[entry] <= seen[_pid].at[CLOCK(entry)]);
            plains[location].read_at[entry] = 0
        }
        plains[location].writer = _pid;
        plains[location].written_at = seen[_pid].at[CLOCK(_pid)];
        plains[location].value = stored
    }
}

inline lock()
{
    d_step { !locked; locked = true; JOIN(seen[_pid], last_unlock, VIEW_SIZE) }
}

inline unlock()
{
    d_step { locked = false; JOIN(last_unlock, seen[_pid], VIEW_SIZE) }
}
