#include "page_map.h"

#include "mapping.h"

#define LEAF_COUNT ((size_t)1 << (ADDRESS_BITS - LEAF_SHIFT))
#define LEAF_SPAN ((uintptr_t)1 << LEAF_SHIFT)

/* Leaves are numbered from the window, and wrap around the address space. */
static _Atomic(page_map_entry_t *) leaves[LEAF_COUNT];
static atomic_uintptr_t window_start;

static size_t unit_number(const void *address)
{
    uintptr_t start = atomic_load_explicit(&window_start, memory_order_relaxed);
    return (((uintptr_t)address - start) >> UNIT_SHIFT) % (LEAF_COUNT * LEAF_UNITS);
}

static page_map_entry_t *get_leaf(size_t number)
{
    /* Acquire: pairs with the store in ensure_leaf. */
    return atomic_load_explicit(&leaves[number], memory_order_acquire);
}

static bool ensure_leaf(size_t number)
{
    if (get_leaf(number))
        return true;
    page_map_entry_t *leaf = mapping_create_sparse(LEAF_UNITS * sizeof *leaf);
    if (!leaf)
        return false;
    if (number == 0)
        window_start = ((uintptr_t)leaf & ~(UNIT_SIZE - 1)) - LEAF_SPAN / 2;
    /* Release: pairs with the load in get_leaf. */
    atomic_store_explicit(&leaves[number], leaf, memory_order_release);
    return true;
}

bool page_map_get_window(struct window *window)
{
    if (!ensure_leaf(0))
        return false;
    *window = (struct window){window_start, get_leaf(0)};
    return true;
}

bool page_map_cover(const void *start, size_t size)
{
    const char *last = (const char *)start + size - 1;
    if ((uintptr_t)last >> ADDRESS_BITS || !ensure_leaf(0))
        return false;
    for (const char *address = start; address < last; address += LEAF_SPAN)
        if (!ensure_leaf(unit_number(address) / LEAF_UNITS))
            return false;
    return ensure_leaf(unit_number(last) / LEAF_UNITS);
}

void page_map_set(const void *address, struct page *page)
{
    size_t unit = unit_number(address);
    /* Release: pairs with the load in page_map_get, which then sees a whole descriptor. */
    atomic_store_explicit(&get_leaf(unit / LEAF_UNITS)[unit % LEAF_UNITS], page,
                          memory_order_release);
}

struct page *page_map_get(const void *address)
{
    size_t unit = unit_number(address);
    page_map_entry_t *leaf = get_leaf(unit / LEAF_UNITS);
    if (!leaf || (uintptr_t)address >> ADDRESS_BITS)
        return NULL;
    /* Acquire: pairs with the store in page_map_set. */
    return atomic_load_explicit(&leaf[unit % LEAF_UNITS], memory_order_acquire);
}
