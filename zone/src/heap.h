/* The state machine of a heap's pages; docs/design.md draws it.
 *
 * Callers hold the lock of the heap's owner. A function marked "writer" also needs the right to
 * write the heap's bitmaps: the caller is the owner's thread, or no such thread can be using them.
 */
#ifndef ZONE_HEAP_H
#define ZONE_HEAP_H

#include "owner.h"

/* The frees after which a current page sends its owner through the slow path, for upkeep. */
enum { CURRENT_COUNTDOWN = 255 };

/* Points a cursor at a word that has no free slot. */
static inline void park_cursor(struct zonealloc_cursor *cursor)
{
    *cursor = (struct zonealloc_cursor){.word = &cursor->ready};
}

/* Sets up an empty heap, leaving its links alone. */
void heap_initialize(struct heap *heap, struct zone *zone, struct owner *owner);

/* How many free slots make a page worth allocating from. */
static inline size_t heap_reopen_count(const struct heap *heap, const struct page *page)
{
    return heap->tight ? 1 : larger(page->slot_count / 6, 1);
}

/* Writer. Gives the lane a page with free slots, from this heap or the zone's orphans. */
bool heap_reuse_page(struct heap *heap, size_t lane);

/* Writer. Gives the lane a new page. Sets `*populate` if the page is untouched and will be filled.
 */
bool heap_add_page(struct heap *heap, size_t lane, bool least, bool *populate);

/* Writer. Takes the lane's current page, if any, away from it. */
void heap_put_down(struct heap *heap, size_t lane);
void heap_put_down_if_unused(struct heap *heap, size_t lane);
void heap_put_down_all(struct heap *heap);

/* Writer. Frees a slot and moves the page to the state that it has reached. False if the slot was
 * not live. */
bool heap_free_slot(struct page *page, size_t slot);

/* Takes note that a page may have remote frees, and retires it if they leave nothing live. */
void heap_notice_remote_frees(struct page *page);

/* Writer. From now on every free slot counts. */
void heap_tighten(struct heap *heap);

/* Writer, with the orphanage's lock too. Moves every page to the zone's heap of orphans, which may
 * be this heap itself. */
void heap_orphan_pages(struct heap *heap, struct heap *orphans);

/* Gives pages with no live slot back to the arena. `thorough` also looks for them among the open
 * pages, where two frees that race can leave one. */
void heap_release_unused(struct heap *heap, bool thorough);

/* Writer. Gives up every page, live blocks and all. */
void heap_release_all(struct heap *heap);

/* Writer. The same, but a batched lane keeps a current page of a whole unit, with every slot free.
 */
void heap_release_all_but_batches(struct heap *heap);

typedef void page_visitor_t(struct page *page, void *context);

/* The visitor must not change the heap. */
void heap_visit_pages(const struct heap *heap, page_visitor_t *visitor, void *context);

#endif
