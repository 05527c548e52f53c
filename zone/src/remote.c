#include "remote.h"

#include "heap.h"

/* Acquire: pairs with the store in join_heap, so that a new owner's lock is seen as set up. */
static struct owner *owner_of(const struct page *page)
{
    uintptr_t word = atomic_load_explicit(&page->owner, memory_order_acquire);
    return (struct owner *)(word & ~OWNER_PENDING);
}

/* A page joins or leaves an owner only under that owner's lock, and owners are never freed. */
void remote_send_notice(struct page *page)
{
    for (struct owner *owner; (owner = owner_of(page));) {
        lock_acquire(&owner->lock);
        bool unchanged = owner_of(page) == owner;
        if (unchanged)
            heap_notice_remote_frees(page);
        lock_release(&owner->lock);
        if (unchanged)
            return;
    }
}
