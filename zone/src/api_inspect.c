/* The calls that look at whole zones, or relieve them. */
#include "census.h"
#include "misuse.h"
#include "registry.h"
#include "report.h"
#include "settings.h"
#include "upkeep.h"

#include <limits.h>
#include <unistd.h>

/* How many of a zone's live blocks are listed at exit. */
enum { EXIT_LISTING_MAX = 100 };

/* A caller-made zone may leave out any part of its introspection table. */
#define CAN(zone, slot) ((zone)->introspect && (zone)->introspect->slot)

const char *zonealloc_version(void)
{
    return ZONEALLOC_VERSION;
}

kern_return_t malloc_get_all_zones(task_t task, memory_reader_t reader, vm_address_t **zones,
                                   unsigned *count)
{
    (void)reader;
    if (task != TASK_NULL && task != mach_task_self())
        return KERN_FAILURE;
    /* Acquire: pairs with the stores in the registry's append and make_room. */
    *count = (unsigned)__atomic_load_n(&malloc_num_zones, __ATOMIC_ACQUIRE);
    *zones = (vm_address_t *)__atomic_load_n(&malloc_zones, __ATOMIC_ACQUIRE);
    return KERN_SUCCESS;
}

struct relief {
    size_t goal; /* 0 for all that is possible */
    size_t released;
};

static bool relieve(malloc_zone_t *zone, void *context)
{
    struct relief *relief = context;
    if (relief->goal != 0 && relief->released >= relief->goal)
        return false;
    if (zone->version >= 8 && zone->pressure_relief)
        relief->released +=
            zone->pressure_relief(zone, relief->goal ? relief->goal - relief->released : 0);
    return true;
}

size_t malloc_zone_pressure_relief(malloc_zone_t *zone, size_t goal)
{
    struct relief relief = {goal, 0};
    if (zone) {
        relieve(zone, &relief);
    } else {
        /* The built-in zones share one arena, so one pass serves them all. */
        relief.released = upkeep_trim(NULL, goal ? goal : SIZE_MAX);
        registry_visit_caller_made(relieve, &relief);
    }
    return relief.released;
}

static bool add_statistics(malloc_zone_t *zone, void *context)
{
    malloc_statistics_t *sum = context;
    malloc_statistics_t one = {0, 0, 0, 0};
    if (CAN(zone, statistics))
        zone->introspect->statistics(zone, &one);
    sum->blocks_in_use =
        (unsigned)smaller((size_t)sum->blocks_in_use + one.blocks_in_use, UINT_MAX);
    sum->size_in_use += one.size_in_use;
    sum->max_size_in_use += one.max_size_in_use;
    sum->size_allocated += one.size_allocated;
    return true;
}

void malloc_zone_statistics(malloc_zone_t *zone, malloc_statistics_t *statistics)
{
    *statistics = (malloc_statistics_t){0, 0, 0, 0};
    registry_visit(zone, add_statistics, statistics);
}

struct mstats mstats(void)
{
    malloc_statistics_t sum;
    malloc_zone_statistics(NULL, &sum);
    return (struct mstats){.bytes_total = sum.size_allocated,
                           .chunks_used = sum.blocks_in_use,
                           .bytes_used = sum.size_in_use,
                           .bytes_free =
                               sum.size_allocated - smaller(sum.size_in_use, sum.size_allocated)};
}

static bool check(malloc_zone_t *zone, void *sound)
{
    if (CAN(zone, check) && !zone->introspect->check(zone))
        *(bool *)sound = false;
    return true;
}

boolean_t malloc_zone_check(malloc_zone_t *zone)
{
    bool sound = true;
    registry_visit(zone, check, &sound);
    return sound;
}

static bool print(malloc_zone_t *zone, void *verbose)
{
    if (CAN(zone, print))
        zone->introspect->print(zone, *(boolean_t *)verbose);
    return true;
}

void malloc_zone_print(malloc_zone_t *zone, boolean_t verbose)
{
    registry_visit(zone, print, &verbose);
}

static bool start_log(malloc_zone_t *zone, void *address)
{
    if (CAN(zone, log))
        zone->introspect->log(zone, address);
    return true;
}

void malloc_zone_log(malloc_zone_t *zone, void *address)
{
    registry_visit(zone, start_log, address);
}

void malloc_zone_print_ptr_info(void *address)
{
    malloc_zone_t *zone = malloc_zone_from_ptr(address);
    if (zone)
        report_to(STDOUT_FILENO, "%p is in zone \"%.200s\" (%p)\n", address, zone_label(zone),
                  zone);
    else
        report_to(STDOUT_FILENO, "%p is in no zone\n", address);
}

unsigned zonealloc_class_count(void)
{
    return CLASS_COUNT;
}

size_t zonealloc_class_size(unsigned size_class)
{
    if (size_class < LARGE_CLASS)
        return size_of_class(size_class);
    return size_class == LARGE_CLASS ? SIZE_MAX : 0;
}

bool zonealloc_statistics(malloc_zone_t *zone, zonealloc_statistics_t *statistics)
{
    if (!builtin_zone(zone))
        return false;
    struct census census;
    census_take(builtin_zone(zone), &census);
    *statistics = census.total;
    return true;
}

bool zonealloc_class_statistics(malloc_zone_t *zone, unsigned size_class,
                                zonealloc_statistics_t *statistics)
{
    if (!builtin_zone(zone) || size_class >= CLASS_COUNT)
        return false;
    struct census census;
    census_take(builtin_zone(zone), &census);
    *statistics = census.classes[size_class];
    return true;
}

bool zonealloc_walk(malloc_zone_t *zone, zonealloc_visitor_t *visitor, void *context)
{
    return builtin_zone(zone) && census_walk_blocks(builtin_zone(zone), visitor, context);
}

static bool print_zone_at_exit(malloc_zone_t *zone, void *context)
{
    (void)context;
    if (builtin_zone(zone))
        census_print(builtin_zone(zone), STDERR_FILENO, EXIT_LISTING_MAX);
    return true;
}

__attribute__((destructor(101))) static void print_statistics_at_exit(void)
{
    if (settings.statistics_at_exit)
        registry_visit(NULL, print_zone_at_exit, NULL);
}
