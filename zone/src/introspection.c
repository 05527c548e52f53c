#include "introspection.h"

#include "allocate.h"
#include "census.h"
#include "membership.h"
#include "misuse.h"
#include "trace.h"
#include "verify.h"

#include <limits.h>
#include <unistd.h>

struct recording {
    task_t task;
    void *context;
    unsigned type;
    vm_range_recorder_t *recorder;
};

static bool record(void *start, size_t size, void *context)
{
    const struct recording *recording = context;
    vm_range_t range = {(vm_address_t)start, size};
    recording->recorder(recording->task, recording->context, recording->type, &range, 1);
    return true;
}

static kern_return_t enumerate(task_t task, void *context, unsigned type_mask, vm_address_t address,
                               memory_reader_t reader, vm_range_recorder_t recorder)
{
    (void)reader;
    if (task != TASK_NULL && task != mach_task_self())
        return KERN_FAILURE;
    struct zone *zone = builtin_zone((malloc_zone_t *)address);
    struct recording recording = {task, context, MALLOC_ADMIN_REGION_RANGE_TYPE, recorder};
    if (type_mask & recording.type)
        record(zone, sizeof *zone, &recording);
    recording.type = MALLOC_PTR_REGION_RANGE_TYPE;
    if (type_mask & recording.type && !census_walk_pages(zone, record, &recording))
        return KERN_FAILURE;
    recording.type = MALLOC_PTR_IN_USE_RANGE_TYPE;
    if (type_mask & recording.type && !census_walk_blocks(zone, record, &recording))
        return KERN_FAILURE;
    return KERN_SUCCESS;
}

static size_t rounded_size(malloc_zone_t *table, size_t size)
{
    (void)table;
    return good_size(size);
}

static boolean_t check(malloc_zone_t *table)
{
    return verify_zone(builtin_zone(table));
}

static void print(malloc_zone_t *table, boolean_t verbose)
{
    census_print(builtin_zone(table), STDOUT_FILENO, verbose ? SIZE_MAX : 0);
}

/* The built-in zones share their locks. */
static void lock_zone(malloc_zone_t *table)
{
    (void)table;
    membership_freeze();
}

static void unlock_zone(malloc_zone_t *table)
{
    (void)table;
    membership_thaw();
}

static boolean_t is_locked(malloc_zone_t *table)
{
    (void)table;
    return lock_is_frozen(&supply_lock);
}

static void get_statistics(malloc_zone_t *table, malloc_statistics_t *statistics)
{
    struct census census;
    census_take(builtin_zone(table), &census);
    *statistics = (malloc_statistics_t){.blocks_in_use =
                                            (unsigned)smaller(census.total.live_blocks, UINT_MAX),
                                        .size_in_use = census.total.live_bytes,
                                        .max_size_in_use = census.total.peak_bytes,
                                        .size_allocated = census.total.committed_bytes};
}

static void get_task_statistics(task_t task, vm_address_t address, memory_reader_t reader,
                                malloc_statistics_t *statistics)
{
    (void)task;
    (void)reader;
    get_statistics((malloc_zone_t *)address, statistics);
}

static void print_task(task_t task, unsigned level, vm_address_t address, memory_reader_t reader,
                       print_task_printer_t printer)
{
    (void)level;
    malloc_statistics_t statistics;
    get_task_statistics(task, address, reader, &statistics);
    printer("zone \"%s\": %u live blocks, %zu live bytes, %zu committed\n",
            zone_label((malloc_zone_t *)address), statistics.blocks_in_use, statistics.size_in_use,
            statistics.size_allocated);
}

malloc_introspection_t builtin_introspection = {.enumerator = enumerate,
                                                .good_size = rounded_size,
                                                .check = check,
                                                .print = print,
                                                .log = trace_address,
                                                .force_lock = lock_zone,
                                                .force_unlock = unlock_zone,
                                                .statistics = get_statistics,
                                                .zone_locked = is_locked,
                                                .reinit_lock = unlock_zone,
                                                .print_task = print_task,
                                                .task_statistics = get_task_statistics};
