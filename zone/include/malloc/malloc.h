/* Apple's malloc zone interface. docs/zones.md is the manual. */
#ifndef ZONEALLOC_MALLOC_MALLOC_H
#define ZONEALLOC_MALLOC_MALLOC_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The Mach types that the interface is written in. The only task is the calling process. */
typedef int kern_return_t;
typedef int boolean_t;
typedef unsigned task_t;
typedef uintptr_t vm_address_t;
typedef uintptr_t vm_size_t;

#define KERN_SUCCESS 0
#define KERN_FAILURE 5
#define TASK_NULL ((task_t)0)
#define mach_task_self() ((task_t)1)

typedef struct {
    vm_address_t address;
    vm_size_t size;
} vm_range_t;

typedef struct malloc_statistics_t {
    unsigned blocks_in_use;
    size_t size_in_use;
    size_t max_size_in_use;
    size_t size_allocated;
} malloc_statistics_t;

struct mstats {
    size_t bytes_total;
    size_t chunks_used;
    size_t bytes_used;
    size_t chunks_free;
    size_t bytes_free;
};

typedef uint64_t malloc_zone_malloc_options_t;
#define MALLOC_ZONE_MALLOC_OPTION_NONE ((malloc_zone_malloc_options_t)0)
#define MALLOC_ZONE_MALLOC_OPTION_CLEAR ((malloc_zone_malloc_options_t)1)
#define MALLOC_ZONE_MALLOC_DEFAULT_ALIGN ((size_t)8)

typedef unsigned long long malloc_type_id_t;

/* What an enumerator is asked to record. */
#define MALLOC_PTR_IN_USE_RANGE_TYPE 1
#define MALLOC_PTR_REGION_RANGE_TYPE 2
#define MALLOC_ADMIN_REGION_RANGE_TYPE 4
#define MALLOC_ZONE_SPECIFIC_FLAGS 0xff00

#define MALLOC_VERBOSE_PRINT_LEVEL 2

typedef kern_return_t memory_reader_t(task_t task, vm_address_t address, vm_size_t size,
                                      void **local);
typedef void vm_range_recorder_t(task_t task, void *context, unsigned type, vm_range_t *ranges,
                                 unsigned count);
typedef void print_task_printer_t(const char *format, ...);

typedef struct _malloc_zone_t malloc_zone_t;

/* A slot exists only in zones whose version is at least the one noted above it. */
typedef struct malloc_introspection_t {
    kern_return_t (*enumerator)(task_t task, void *context, unsigned type_mask, vm_address_t zone,
                                memory_reader_t reader, vm_range_recorder_t recorder);
    size_t (*good_size)(malloc_zone_t *zone, size_t size);
    boolean_t (*check)(malloc_zone_t *zone);
    void (*print)(malloc_zone_t *zone, boolean_t verbose);
    void (*log)(malloc_zone_t *zone, void *address);
    void (*force_lock)(malloc_zone_t *zone);
    void (*force_unlock)(malloc_zone_t *zone);
    void (*statistics)(malloc_zone_t *zone, malloc_statistics_t *statistics);
    boolean_t (*zone_locked)(malloc_zone_t *zone);
    /* Version 7; never called. */
    boolean_t (*enable_discharge_checking)(malloc_zone_t *zone);
    void (*disable_discharge_checking)(malloc_zone_t *zone);
    void (*discharge)(malloc_zone_t *zone, void *block);
    void *enumerate_unavailable_without_blocks;
    /* Version 9. */
    void (*reinit_lock)(malloc_zone_t *zone);
    /* Version 11. */
    void (*print_task)(task_t task, unsigned level, vm_address_t zone, memory_reader_t reader,
                       print_task_printer_t printer);
    /* Version 12. */
    void (*task_statistics)(task_t task, vm_address_t zone, memory_reader_t reader,
                            malloc_statistics_t *statistics);
    /* Version 14. */
    unsigned zone_type;
} malloc_introspection_t;

struct _malloc_zone_t {
    /* NULL in a caller-made zone. */
    void *reserved1;
    void *reserved2;
    /* Must accept any address, and give 0 for one that is not the zone's live block. */
    size_t (*size)(malloc_zone_t *zone, const void *block);
    void *(*malloc)(malloc_zone_t *zone, size_t size);
    void *(*calloc)(malloc_zone_t *zone, size_t count, size_t size);
    void *(*valloc)(malloc_zone_t *zone, size_t size);
    void (*free)(malloc_zone_t *zone, void *block);
    void *(*realloc)(malloc_zone_t *zone, void *block, size_t size);
    void (*destroy)(malloc_zone_t *zone);
    /* Optional, like every slot after `version`. */
    const char *zone_name;
    unsigned (*batch_malloc)(malloc_zone_t *zone, size_t size, void **blocks, unsigned count);
    void (*batch_free)(malloc_zone_t *zone, void **blocks, unsigned count);
    malloc_introspection_t *introspect;
    unsigned version;
    /* Version 5. */
    void *(*memalign)(malloc_zone_t *zone, size_t alignment, size_t size);
    /* Version 6. */
    void (*free_definite_size)(malloc_zone_t *zone, void *block, size_t size);
    /* Version 8. */
    size_t (*pressure_relief)(malloc_zone_t *zone, size_t goal);
    /* Version 10. */
    boolean_t (*claimed_address)(malloc_zone_t *zone, void *address);
    /* Version 13. */
    void (*try_free_default)(malloc_zone_t *zone, void *block);
    /* Version 15. */
    void *(*malloc_with_options)(malloc_zone_t *zone, size_t alignment, size_t size,
                                 uint64_t options);
    /* Version 16; never called. */
    void *(*malloc_type_malloc)(malloc_zone_t *zone, size_t size, malloc_type_id_t type);
    void *(*malloc_type_calloc)(malloc_zone_t *zone, size_t count, size_t size,
                                malloc_type_id_t type);
    void *(*malloc_type_realloc)(malloc_zone_t *zone, void *block, size_t size,
                                 malloc_type_id_t type);
    void *(*malloc_type_memalign)(malloc_zone_t *zone, size_t alignment, size_t size,
                                  malloc_type_id_t type);
    void *(*malloc_type_malloc_with_options)(malloc_zone_t *zone, size_t alignment, size_t size,
                                             uint64_t options, malloc_type_id_t type);
};

#pragma GCC visibility push(default)

/* Zones. */
malloc_zone_t *malloc_default_zone(void);
malloc_zone_t *malloc_create_zone(vm_size_t start_size, unsigned flags);
void malloc_destroy_zone(malloc_zone_t *zone);
void malloc_zone_register(malloc_zone_t *zone);
void malloc_zone_unregister(malloc_zone_t *zone);
void malloc_set_zone_name(malloc_zone_t *zone, const char *name);
const char *malloc_get_zone_name(malloc_zone_t *zone);
/* Gives the live registry, not a copy. The default zone is first. */
kern_return_t malloc_get_all_zones(task_t task, memory_reader_t reader, vm_address_t **zones,
                                   unsigned *count);
extern malloc_zone_t **malloc_zones;
extern int32_t malloc_num_zones;

/* Blocks. Every block is aligned to 16 bytes at least. */
void *malloc_zone_malloc(malloc_zone_t *zone, size_t size);
void *malloc_zone_calloc(malloc_zone_t *zone, size_t count, size_t size);
void *malloc_zone_valloc(malloc_zone_t *zone, size_t size);
void *malloc_zone_memalign(malloc_zone_t *zone, size_t alignment, size_t size);
void *malloc_zone_malloc_with_options(malloc_zone_t *zone, size_t alignment, size_t size,
                                      malloc_zone_malloc_options_t options);
void *malloc_zone_realloc(malloc_zone_t *zone, void *block, size_t size);
void malloc_zone_free(malloc_zone_t *zone, void *block);
unsigned malloc_zone_batch_malloc(malloc_zone_t *zone, size_t size, void **blocks, unsigned count);
void malloc_zone_batch_free(malloc_zone_t *zone, void **blocks, unsigned count);
/* As realloc, but frees the block when it fails. */
void *reallocf(void *block, size_t size);

/* Questions that are safe to ask of any address. */
malloc_zone_t *malloc_zone_from_ptr(const void *block);
size_t malloc_size(const void *block);
boolean_t malloc_zone_claimed_address(malloc_zone_t *zone, void *address);
boolean_t malloc_claimed_address(void *address);
size_t malloc_good_size(size_t size);

/* Upkeep and inspection. A NULL zone means every zone. */
size_t malloc_zone_pressure_relief(malloc_zone_t *zone, size_t goal);
void malloc_zone_statistics(malloc_zone_t *zone, malloc_statistics_t *statistics);
struct mstats mstats(void);
boolean_t malloc_zone_check(malloc_zone_t *zone);
void malloc_zone_print(malloc_zone_t *zone, boolean_t verbose);
void malloc_zone_log(malloc_zone_t *zone, void *address);
void malloc_zone_print_ptr_info(void *address);
/* Writes to standard error without allocating; %y formats a size_t as a byte count. */
void malloc_printf(const char *format, ...);
/* Called before a misuse aborts the process: a place for a debugger's breakpoint. */
void malloc_error_break(void);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
