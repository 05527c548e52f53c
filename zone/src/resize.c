#include "resize.h"

#include "allocate.h"
#include "block.h"
#include "fast_path.h"
#include "large.h"
#include "membership.h"
#include "thread.h"

#include <errno.h>
#include <string.h>

static ALWAYS_INLINE void *finish_move(struct page *page, void *block, void *moved, size_t size)
{
    memcpy(moved, block, smaller(size, block_usable_size(page, block)));
    if (!try_free(block, NULL))
        block_free(block, NULL);
    return moved;
}

static void *resize_or_move(struct page *page, void *block, size_t size)
{
    bool stays_large = page->size_class == LARGE_CLASS && size > SLOT_SIZE_MAX;
    void *resized = NULL;
    if (stays_large && size <= LARGE_SIZE_MAX && !is_debugging())
        resized = large_resize(page, size);
    if (resized)
        return resized;
    resized = allocate_slow(page->zone, size, QUANTUM, false);
    return resized ? finish_move(page, block, resized, size) : NULL;
}

static NEVER_INLINE void *resize_slow(struct page *page, void *block, size_t size, size_t wanted)
{
    int saved_errno = errno;
    void *resized = resize_or_move(page, block, wanted);
    if (!resized && size < wanted)
        resized = resize_or_move(page, block, size);
    if (!resized && size <= block_usable_size(page, block))
        resized = block;
    if (resized)
        errno = saved_errno;
    return resized;
}

void *resize_block(struct page *page, void *block, size_t size)
{
    size_t old_size = page->slot_size;
    if (CHECKERS)
        return resize_slow(page, block, size, size);
    bool suits = page->size_class == LARGE_CLASS ? size <= old_size && size > old_size / 4 * 3
                                                 : slot_suits(page, larger(size, QUANTUM));
    if (suits)
        return block;
    /* Room to spare keeps the bytes that growth copies linear in the final size. */
    size_t wanted = size > old_size ? larger(size, old_size + old_size / 4) : size;
    struct heap *heap = owner_heap_in(fast_owner(), page->zone);
    void *moved;
    if (heap && try_malloc(heap, wanted, &moved))
        return finish_move(page, block, moved, size);
    return resize_slow(page, block, size, wanted);
}
