/* Who has which pages. An owner is a thread's record, and has one heap in each zone that it uses.
 *
 * A heap allocates along lanes: one for each class's malloc, and one more for each batched class's
 * calloc. A lane has a cursor into its current page. Cursors, current pages and the free bitmaps of
 * all the owner's pages are written by its thread without a lock; the rest is under its lock. */
#ifndef ZONE_OWNER_H
#define ZONE_OWNER_H

#include "kernel.h"
#include "zone.h"

#include <zonealloc_inline.h>

/* Calloc's lanes come first, where <zonealloc_inline.h> expects them. */
enum { FIRST_PLAIN_LANE = BATCHED_CLASS_COUNT, LANE_COUNT = FIRST_PLAIN_LANE + SLOT_CLASS_COUNT };

struct bin {
    struct link *open;  /* pages with enough free slots, or with remote frees to look at */
    struct link *spare; /* pages with no live slot */
    size_t size;        /* of all the class's pages in the heap */
};

/* What a refill remembers about the current page. */
struct lane_progress {
    uint8_t next_word;   /* where the sweep goes on */
    uint8_t sweeping;    /* no word is rich in free slots, so all are taken in turn */
    uint8_t batch_shift; /* batches start small and double */
};

struct heap {
    struct zonealloc_cursor cursors[LANE_COUNT];
    struct page *current[LANE_COUNT];
    struct lane_progress progress[LANE_COUNT];
    struct bin bins[SLOT_CLASS_COUNT];
    struct link *full; /* pages of any class with too few free slots */
    uint64_t used_classes;
    struct zone *zone;
    struct owner *owner;
    struct link in_zone;
    struct link in_owner;
    uint8_t lane_to_inspect;
    bool frugal; /* starts each class on slabs */
    bool tight;  /* has been refused a page, so it reopens a page for a single free slot */
};

/* Saves the fast paths the arithmetic of size_class_of. Each owner has a copy, where they find it
 * without another address. */
enum { COARSE_QUANTUM = 256 };
struct class_table {
    uint16_t cursor_offset[BATCHED_SIZE_MAX / QUANTUM + 1]; /* the class times a cursor's size */
    uint8_t size_class[SLOT_SIZE_MAX / COARSE_QUANTUM + 1]; /* above the batched sizes */
};

enum { INLINE_HEAP_COUNT = 16 };

struct owner {
    struct heap default_heap;
    _Alignas(CACHE_LINE) struct window window;
    struct heap **heaps; /* by zone number; NULL where there is none */
    size_t heap_capacity;
    struct class_table classes;
    struct heap *inline_heaps[INLINE_HEAP_COUNT];
    uint64_t next_tidy_time;
    unsigned detour_count;

    /* Other threads write from here on. */
    _Alignas(CACHE_LINE) struct lock lock;
    struct link *heap_list;
    size_t spare_size;

    /* Under membership_lock. */
    struct link in_all;
    struct owner *next_idle;
    struct heap *shelf;
    kernel_thread_t thread; /* zeros while idle */
};

/* Owns the pages of ended threads. It has no thread, so its lock covers its bitmaps too. */
extern struct owner orphanage;

static inline size_t class_of_lane(size_t lane)
{
    return lane < FIRST_PLAIN_LANE ? lane : lane - FIRST_PLAIN_LANE;
}

static inline bool lane_is_batched(size_t lane)
{
    return lane < FIRST_PLAIN_LANE + BATCHED_CLASS_COUNT;
}

static inline struct heap *heap_in_zone(struct link *link)
{
    return CONTAINER_OF(link, struct heap, in_zone);
}

static inline struct heap *heap_in_owner(struct link *link)
{
    return CONTAINER_OF(link, struct heap, in_owner);
}

static inline struct owner *owner_in_all(struct link *link)
{
    return CONTAINER_OF(link, struct owner, in_all);
}

#endif
