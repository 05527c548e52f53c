/* A page is memory of one zone, cut into equal slots. Its descriptor lies apart from it, followed
 * by a bitmap of the free slots. The shadow of that bitmap holds the remote bitmap: slots that
 * other threads have freed, and the owner has not yet merged. docs/design.md has the states.
 *
 *   live = ~(free | remote)
 *   free & remote = 0
 *   remote != 0 implies OWNER_PENDING, once the freeing thread returns */
#ifndef ZONE_PAGE_H
#define ZONE_PAGE_H

#include "arithmetic.h"
#include "checkers.h"
#include "compiler.h"
#include "list.h"
#include "metadata.h"
#include "page_map.h"

enum page_kind {
    PAGE_SLOTS,    /* a run of units */
    PAGE_SLAB,     /* a part of one unit */
    PAGE_RUN,      /* one large block in a run of units */
    PAGE_MAPPING,  /* one large block in a mapping of its own */
    PAGE_SPLIT,    /* a unit that is split into slabs; it has no zone */
    PAGE_TOMBSTONE /* marks where a zone's page used to be */
};

enum page_state { PAGE_CURRENT, PAGE_OPEN, PAGE_FULL, PAGE_SPARE };

/* Added to `owner` to keep the owner off the fast path of free, which reads only one bitmap. */
#define OWNER_PENDING ((uintptr_t)1)

enum { PAGE_SLOTS_MAX = 4096 };

struct page {
    struct link link;
    struct heap *heap;
    union {
        struct region *region;
        struct split_unit *split_unit; /* of a slab */
    };
    size_t size;
    size_t slot_size;
    union {
        uint32_t first_untouched; /* this slot and all after it hold zeros */
        uint32_t fresh_offset;    /* of a run: from here it came as zeros, and is not yet judged */
    };
    uint8_t size_class;
    uint8_t kind;

    /* What free reads shares a cache line with the start of the bitmap. */
    struct {
        _Alignas(CACHE_LINE) atomic_uintptr_t owner; /* a struct owner, or 0 if in no heap */
        uintptr_t biased_start;
        uint64_t inverse; /* of slot_size's odd factor, modulo 2^64 */
        struct zone *zone;
        size_t slot_count;
        int32_t countdown; /* how many more frees the owner may make on the fast path */
        uint8_t rotation;  /* slot_size's power of two */
        atomic_uchar state;
        uint64_t first_word;
    };
};

static inline struct page *page_of_link(struct link *link)
{
    return link ? CONTAINER_OF(link, struct page, link) : NULL;
}

static inline char *page_start(const struct page *page)
{
    return (char *)(page->biased_start + ADDRESS_BIAS);
}

static inline void page_set_start(struct page *page, const char *start)
{
    page->biased_start = (uintptr_t)start - ADDRESS_BIAS;
}

static inline size_t words_for_slots(size_t slot_count)
{
    return (slot_count + WORD_BITS - 1) / WORD_BITS;
}

static inline uint64_t *page_free_bits(const struct page *page)
{
    return (uint64_t *)((char *)page + offsetof(struct page, first_word));
}

static inline uint64_t *page_remote_bits(const struct page *page)
{
    return (uint64_t *)((char *)page_free_bits(page) + METADATA_SHADOW_DISTANCE);
}

/* The bits of one word that stand for slots. */
static inline uint64_t page_word_mask(const struct page *page, size_t word)
{
    return low_bits(page->slot_count - word * WORD_BITS);
}

/* For reads that publish nothing: the owner's own, and estimates. */
static inline uint64_t peek_word(const uint64_t *word)
{
    return __atomic_load_n(word, __ATOMIC_RELAXED);
}

static inline uintptr_t page_owner_word(const struct page *page)
{
    return atomic_load_explicit(&page->owner, memory_order_relaxed);
}

static inline enum page_state page_state(const struct page *page)
{
    return (enum page_state)atomic_load_explicit(&page->state, memory_order_relaxed);
}

/* The slot that starts at `address`; for any other address, at least slot_count. Multiplying by the
 * inverse divides exactly the multiples of the odd factor and throws all else far away, and the
 * rotation does the same for the power of two. */
static ALWAYS_INLINE size_t page_slot_at(const struct page *page, const void *address)
{
    uint64_t product = ((uintptr_t)address - (uintptr_t)page_start(page)) * page->inverse;
    return product >> (page->rotation & 63) | product << (-page->rotation & 63);
}

/* From any thread. A merge sets the free bit before it clears the remote one, so reading in the
 * other order cannot miss a freed slot. Acquire: pairs with the clearing in merge_remote_frees. */
static inline bool page_slot_is_live(const struct page *page, size_t slot)
{
    size_t word = slot / WORD_BITS;
    uint64_t remote = __atomic_load_n(&page_remote_bits(page)[word], __ATOMIC_ACQUIRE);
    return !((remote | peek_word(&page_free_bits(page)[word])) >> slot % WORD_BITS & 1);
}

/* A descriptor with its geometry set, and nothing else. Callers hold supply_lock. */
struct page *page_descriptor_create(size_t slot_size, size_t slot_count);
void page_descriptor_destroy(struct page *page);

/* Marks every slot of a new page free. */
void page_free_all(struct page *page);

/* The same for a page that has been in use, whose remote frees it also drops. */
void page_forget_blocks(struct page *page);

/* Counts the free bitmap alone. */
size_t page_free_count(const struct page *page);

size_t page_live_count(const struct page *page);

/* If so, the owner's last free has finished with the descriptor. */
bool page_has_no_live_slot(const struct page *page);

#endif
