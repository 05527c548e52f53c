#include "shelf.h"

/* Room for a page of every class. */
#define SHELVED_SIZE_MAX (BATCHED_CLASS_COUNT * UNIT_SIZE)

static bool has_shelf(size_t size_class, size_t page_size)
{
    return size_class < BATCHED_CLASS_COUNT && page_size == UNIT_SIZE;
}

static struct page *take_first(struct owner *owner, size_t size_class)
{
    owner->spare_size -= UNIT_SIZE;
    return page_of_link(list_take_first(&owner->shelves[size_class]));
}

bool shelf_put(struct owner *owner, struct page *page)
{
    if (!has_shelf(page->size_class, page->size) ||
        owner->spare_size + UNIT_SIZE > SHELVED_SIZE_MAX)
        return false;
    owner->spare_size += UNIT_SIZE;
    list_prepend(&owner->shelves[page->size_class], &page->link);
    return true;
}

struct page *shelf_take(struct owner *owner, const struct page_request *request)
{
    if (!has_shelf(request->size_class, request->size) || !owner->shelves[request->size_class] ||
        !zone_has_room(request->zone, UNIT_SIZE))
        return NULL;
    struct page *page = take_first(owner, request->size_class);
    page->zone = request->zone;
    page_free_all(page);
    checkers_forbid(page_start(page), page->size);
    supply_publish(page);
    return page;
}

void shelf_release_all(struct owner *owner)
{
    if (owner->spare_size == 0)
        return;
    lock_acquire(&supply_lock);
    for (size_t size_class = 0; size_class < BATCHED_CLASS_COUNT; size_class++)
        while (owner->shelves[size_class])
            supply_destroy_page(take_first(owner, size_class));
    lock_release(&supply_lock);
}
