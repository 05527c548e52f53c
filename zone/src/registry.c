#include "registry.h"

#include "kernel.h"
#include "mapping.h"
#include "zone.h"

#include <string.h>

enum { FIRST_CAPACITY = 64 };

/* An array that has been outgrown stays mapped: readers and programs may still hold it.
 *
 * New readers join the counter that `phase` names, so that a writer can drain the other. A reader's
 * increment and its loads of the list, and a writer's stores to the list and its load of the
 * counter, are sequentially consistent: the reader sees the removal, or the writer the reader. */
struct zone_list {
    malloc_zone_t ***items;
    int32_t *count;
    size_t capacity;
    atomic_uint readers[2];
    atomic_uint phase;
};

static malloc_zone_t *first_zones[FIRST_CAPACITY] = {&default_zone.table};
malloc_zone_t **malloc_zones = first_zones;
int32_t malloc_num_zones = 1;
static struct zone_list all = {
    .items = &malloc_zones, .count = &malloc_num_zones, .capacity = FIRST_CAPACITY};

/* The page map knows the built-in zones' blocks, so only these are ever asked about one. */
static malloc_zone_t *first_caller_made[FIRST_CAPACITY];
static malloc_zone_t **caller_made_zones = first_caller_made;
static int32_t caller_made_count;
static struct zone_list caller_made = {
    .items = &caller_made_zones, .count = &caller_made_count, .capacity = FIRST_CAPACITY};

static struct lock registry_lock;

static void wait_for_readers(struct zone_list *list)
{
    if (list->readers[0] == 0 && list->readers[1] == 0)
        return;
    for (int round = 0; round < 2; round++) {
        unsigned drained = list->phase++ % 2;
        while (list->readers[drained] != 0)
            kernel_nap();
    }
}

static bool visit_list(struct zone_list *list, zone_visitor_t *visitor, void *context)
{
    if (__atomic_load_n(list->count, __ATOMIC_RELAXED) == 0)
        return true;
    atomic_uint *counter = &list->readers[list->phase % 2];
    (*counter)++;
    /* The count comes first: it grows only after the array has. */
    int32_t count = __atomic_load_n(list->count, __ATOMIC_SEQ_CST);
    malloc_zone_t **items = __atomic_load_n(list->items, __ATOMIC_SEQ_CST);
    bool going = true;
    for (int32_t index = 0; going && index < count; index++)
        going = visitor(__atomic_load_n(&items[index], __ATOMIC_SEQ_CST), context);
    (*counter)--;
    return going;
}

static bool make_room(struct zone_list *list)
{
    if ((size_t)*list->count < list->capacity)
        return true;
    size_t size = round_up(2 * list->capacity * sizeof(malloc_zone_t *), UNIT_SIZE);
    malloc_zone_t **items = mapping_create_sparse(size);
    if (!items)
        return false;
    memcpy(items, *list->items, list->capacity * sizeof(malloc_zone_t *));
    /* Release, here and in append: pairs with the loads in visit_list. */
    __atomic_store_n(list->items, items, __ATOMIC_RELEASE);
    list->capacity = size / sizeof(malloc_zone_t *);
    return true;
}

static void append(struct zone_list *list, malloc_zone_t *table)
{
    __atomic_store_n(&(*list->items)[*list->count], table, __ATOMIC_RELEASE);
    __atomic_store_n(list->count, *list->count + 1, __ATOMIC_RELEASE);
}

/* The last entry fills the gap, and also stays where it was for readers with the old count. */
static malloc_zone_t *remove_at(struct zone_list *list, size_t index)
{
    malloc_zone_t *moved = (*list->items)[*list->count - 1];
    __atomic_store_n(&(*list->items)[index], moved, __ATOMIC_SEQ_CST);
    __atomic_store_n(list->count, *list->count - 1, __ATOMIC_SEQ_CST);
    return moved;
}

/* The count if it is not there. */
static size_t index_in(const struct zone_list *list, const malloc_zone_t *table)
{
    size_t index = 0;
    while (index < (size_t)*list->count && (*list->items)[index] != table)
        index++;
    return index;
}

static bool is_registered(const malloc_zone_t *table)
{
    const struct zone *zone = builtin_zone(table);
    return zone ? zone->registered : index_in(&caller_made, table) < (size_t)caller_made_count;
}

static enum registry_outcome add_locked(malloc_zone_t *table)
{
    if (is_registered(table))
        return REGISTRY_NO_CHANGE;
    if (!make_room(&all) || !make_room(&caller_made))
        return REGISTRY_NO_MEMORY;
    struct zone *zone = builtin_zone(table);
    if (zone) {
        zone->registry_index = (size_t)malloc_num_zones;
        atomic_store_explicit(&zone->registered, true, memory_order_relaxed);
    } else {
        append(&caller_made, table);
    }
    append(&all, table);
    return REGISTRY_DONE;
}

enum registry_outcome registry_add(malloc_zone_t *table)
{
    lock_acquire(&registry_lock);
    enum registry_outcome outcome = add_locked(table);
    lock_release(&registry_lock);
    return outcome;
}

enum registry_outcome registry_remove(malloc_zone_t *table)
{
    lock_acquire(&registry_lock);
    bool found = is_registered(table);
    if (found) {
        struct zone *zone = builtin_zone(table);
        if (zone)
            atomic_store_explicit(&zone->registered, false, memory_order_relaxed);
        else
            remove_at(&caller_made, index_in(&caller_made, table));
        size_t index = zone ? zone->registry_index : index_in(&all, table);
        struct zone *moved = builtin_zone(remove_at(&all, index));
        if (moved)
            moved->registry_index = index;
        wait_for_readers(&all);
        if (!zone)
            wait_for_readers(&caller_made);
    }
    lock_release(&registry_lock);
    return found ? REGISTRY_DONE : REGISTRY_NO_CHANGE;
}

struct visit {
    zone_visitor_t *visitor;
    void *context;
};

static bool visit_if_builtin(malloc_zone_t *table, void *context)
{
    const struct visit *visit = context;
    return !builtin_zone(table) || visit->visitor(table, visit->context);
}

/* A caller-made zone's callback never runs inside a reader of `all`. It may therefore destroy a
 * built-in zone, or wait for a thread that does. */
bool registry_visit(malloc_zone_t *table, zone_visitor_t *visitor, void *context)
{
    if (table)
        return visitor(table, context);
    return visit_list(&all, visit_if_builtin, &(struct visit){visitor, context}) &&
           visit_list(&caller_made, visitor, context);
}

bool registry_visit_caller_made(zone_visitor_t *visitor, void *context)
{
    return visit_list(&caller_made, visitor, context);
}

struct search {
    const void *block;
    size_t size;
    malloc_zone_t *found;
};

static bool ask_for_size(malloc_zone_t *table, void *context)
{
    struct search *search = context;
    search->size = table->size(table, search->block);
    search->found = search->size ? table : NULL;
    return !search->found;
}

malloc_zone_t *registry_find_caller_made(const void *block, size_t *size)
{
    struct search search = {.block = block};
    visit_list(&caller_made, ask_for_size, &search);
    *size = search.size;
    return search.found;
}

void registry_freeze(void)
{
    lock_freeze(&registry_lock);
}

void registry_thaw(void)
{
    lock_thaw(&registry_lock);
}

void registry_forget_readers(void)
{
    for (size_t phase = 0; phase < 2; phase++)
        all.readers[phase] = caller_made.readers[phase] = 0;
}
