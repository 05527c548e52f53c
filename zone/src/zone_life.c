/* The life of a zone: create, name, register, reset, destroy. */
#include "callbacks.h"
#include "census.h"
#include "discard.h"
#include "introspection.h"
#include "large.h"
#include "membership.h"
#include "misuse.h"
#include "registry.h"
#include "thread.h"
#include "upkeep.h"

#include <errno.h>
#include <string.h>

static void destroy_builtin(malloc_zone_t *table);

#define BUILTIN_TABLE(record, name)                                                                \
    {                                                                                              \
        .reserved1 = (record), .size = builtin_size, .malloc = builtin_malloc,                     \
        .calloc = builtin_calloc, .valloc = builtin_valloc, .free = builtin_free,                  \
        .realloc = builtin_realloc, .destroy = destroy_builtin, .zone_name = (name),               \
        .batch_malloc = builtin_batch_malloc, .batch_free = builtin_batch_free,                    \
        .introspect = &builtin_introspection, .version = 15, .memalign = builtin_memalign,         \
        .free_definite_size = builtin_free_definite_size,                                          \
        .pressure_relief = builtin_pressure_relief, .claimed_address = builtin_claimed_address,    \
        .malloc_with_options = builtin_malloc_with_options                                         \
    }

struct zone default_zone = {.table = BUILTIN_TABLE(&default_zone, "DefaultMallocZone"),
                            .limit = SIZE_MAX,
                            .alive = true,
                            .registered = true,
                            .tombstone = {.kind = PAGE_TOMBSTONE, .zone = &default_zone}};

/* Under supply_lock. */
static struct pool zone_pool;
static size_t last_number;

malloc_zone_t *malloc_default_zone(void)
{
    return &default_zone.table;
}

static struct zone *take_record(void)
{
    lock_acquire(&supply_lock);
    struct zone *zone = pool_take(&zone_pool, sizeof *zone);
    if (zone && zone->number == 0) {
        zone->number = ++last_number;
        zone->tombstone.kind = PAGE_TOMBSTONE;
        zone->tombstone.zone = zone;
    }
    lock_release(&supply_lock);
    return zone;
}

static void give_record(struct zone *zone)
{
    atomic_store_explicit(&zone->alive, false, memory_order_relaxed);
    lock_acquire(&supply_lock);
    pool_give(&zone_pool, zone);
    lock_release(&supply_lock);
}

malloc_zone_t *malloc_create_zone(vm_size_t start_size, unsigned flags)
{
    (void)flags;
    struct zone *zone = start_size <= SIZE_MAX - 2 * kernel_page_size() ? take_record() : NULL;
    if (zone) {
        zone->table = (malloc_zone_t)BUILTIN_TABLE(zone, NULL);
        zone->total.peak = 0;
        memset(zone->classes, 0, sizeof zone->classes);
        atomic_store_explicit(&zone->limit, SIZE_MAX, memory_order_relaxed);
        atomic_store_explicit(&zone->alive, true, memory_order_relaxed);
        if (registry_add(&zone->table) == REGISTRY_DONE)
            return &zone->table;
        give_record(zone);
    }
    errno = ENOMEM;
    return NULL;
}

static bool is_default(const malloc_zone_t *table, const char *refused)
{
    if (table == &default_zone.table)
        malloc_printf("zonealloc: the default zone cannot be %s\n", refused);
    return table == &default_zone.table;
}

void malloc_zone_register(malloc_zone_t *table)
{
    enum registry_outcome outcome = registry_add(table);
    if (outcome != REGISTRY_DONE)
        malloc_printf("zonealloc: zone %p %s\n", table,
                      outcome == REGISTRY_NO_CHANGE ? "is already registered"
                                                    : "cannot be registered: out of memory");
}

void malloc_zone_unregister(malloc_zone_t *table)
{
    if (!is_default(table, "unregistered") && registry_remove(table) != REGISTRY_DONE)
        malloc_printf("zonealloc: zone %p is not registered\n", table);
}

static char *copy_into(malloc_zone_t *table, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc_zone_malloc(table, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* Naming a zone must not leave this thread with pages in it: another thread may yet set a limit,
 * and could not take them away. */
static char *copy_name_into(malloc_zone_t *table, const char *name)
{
    struct zone *zone = builtin_zone(table);
    struct owner *owner = zone && !this_thread.ended ? thread_enter() : NULL;
    struct heap *borrowed = NULL;
    if (owner && !owner_heap_in(owner, zone))
        borrowed = membership_add_heap(owner, zone, true);
    char *copy = copy_into(table, name);
    if (borrowed)
        membership_drop_heap(borrowed);
    return copy;
}

void malloc_set_zone_name(malloc_zone_t *table, const char *name)
{
    char *copy = name ? copy_name_into(table, name) : NULL;
    if (name && !copy)
        return;
    char *old_name = (char *)table->zone_name;
    table->zone_name = copy;
    if (!old_name)
        return;
    malloc_zone_t *holder = table->size(table, old_name) ? table : malloc_zone_from_ptr(old_name);
    if (holder)
        malloc_zone_free(holder, old_name);
}

const char *malloc_get_zone_name(malloc_zone_t *table)
{
    return table->zone_name;
}

static bool tell_checkers_of_free(void *block, size_t size, void *context)
{
    (void)context;
    checkers_block_freed(block, size);
    return true;
}

static void free_all_blocks(struct zone *zone)
{
    if (CHECKERS)
        census_walk_blocks(zone, tell_checkers_of_free, NULL);
    membership_empty_zone(zone);
    large_free_all(zone);
}

static void destroy_builtin(malloc_zone_t *table)
{
    struct zone *zone = builtin_zone(table);
    if (is_default(table, "destroyed"))
        return;
    discard_announce(table);
    registry_remove(table);
    table->zone_name = NULL;
    free_all_blocks(zone);
    give_record(zone);
    upkeep_poll();
}

void malloc_destroy_zone(malloc_zone_t *table)
{
    if (table->destroy == destroy_builtin) {
        misuse_check_zone_alive(builtin_zone(table));
    } else {
        discard_announce(table);
        malloc_set_zone_name(table, NULL);
        registry_remove(table);
    }
    table->destroy(table);
}

bool zonealloc_reset(malloc_zone_t *table)
{
    struct zone *zone = builtin_zone(table);
    if (!zone || is_default(table, "reset"))
        return false;
    misuse_check_zone_alive(zone);
    /* The name is one of the zone's blocks, so it waits elsewhere. */
    char *name = NULL;
    if (table->zone_name && !(name = copy_into(&default_zone.table, table->zone_name)))
        return false;
    discard_announce(table);
    malloc_set_zone_name(table, NULL);
    free_all_blocks(zone);
    if (name) {
        malloc_set_zone_name(table, name);
        malloc_zone_free(&default_zone.table, name);
    }
    upkeep_poll();
    return true;
}

bool zonealloc_set_limit(malloc_zone_t *table, size_t bytes)
{
    struct zone *zone = builtin_zone(table);
    if (!zone)
        return false;
    zone->limit = bytes;
    /* Or pages that came from the shelf could be filled past the limit. */
    upkeep_release_unused(zone);
    return true;
}
