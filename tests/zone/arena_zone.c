#include "arena_zone.h"

#include "assertions.h"
#include "blocks.h"

#include <string.h>
#include <sys/mman.h>

/* An arena is five sections, each as large as the largest page size. */
#define SECTION (64 * KIB)
enum { GRAIN = 16, GRAIN_COUNT = 1024 };
enum { ZONE_END = 1, INTROSPECTION_END = 3, STATE_START = 4, SECTION_COUNT = 5 };

typedef struct {
    unsigned char bytes[GRAIN_COUNT * GRAIN];
    atomic_size_t sizes[GRAIN_COUNT];
    size_t used;
    bool fails_checks;
    arena_calls_t calls;
} arena_t;

static char *sections_of(malloc_zone_t *zone)
{
    return (char *)zone - (uintptr_t)zone % SECTION;
}

static arena_t *arena_of(malloc_zone_t *zone)
{
    return (arena_t *)(sections_of(zone) + STATE_START * SECTION);
}

arena_calls_t *arena_calls(malloc_zone_t *zone)
{
    return &arena_of(zone)->calls;
}

static atomic_size_t *size_record(malloc_zone_t *zone, const void *block)
{
    arena_t *arena = arena_of(zone);
    uintptr_t offset = (uintptr_t)block - (uintptr_t)arena->bytes;
    return offset < sizeof arena->bytes && offset % GRAIN == 0 ? &arena->sizes[offset / GRAIN]
                                                               : NULL;
}

static size_t block_size(malloc_zone_t *zone, const void *block)
{
    atomic_size_t *record = size_record(zone, block);
    return record ? *record : 0;
}

static void *take(malloc_zone_t *zone, size_t alignment, size_t size, unsigned char byte)
{
    arena_t *arena = arena_of(zone);
    size_t start = (arena->used + alignment - 1) & -alignment;
    if (start >= sizeof arena->bytes || size >= sizeof arena->bytes - start)
        return NULL;
    size = (size / GRAIN + 1) * GRAIN;
    arena->used = start + size;
    arena->sizes[start / GRAIN] = size;
    return memset(arena->bytes + start, byte, size);
}

static void release(malloc_zone_t *zone, void *block)
{
    if (block)
        assert_at_least(atomic_exchange(size_record(zone, block), 0), 1);
}

static void *arena_malloc(malloc_zone_t *zone, size_t size)
{
    arena_calls(zone)->malloc++;
    return take(zone, GRAIN, size, 0xEE);
}

static void *arena_calloc(malloc_zone_t *zone, size_t count, size_t size)
{
    arena_calls(zone)->calloc++;
    return take(zone, GRAIN, count * size, 0);
}

static void *arena_valloc(malloc_zone_t *zone, size_t size)
{
    arena_calls(zone)->valloc++;
    return take(zone, 4096, size, 0xEE);
}

static void arena_free(malloc_zone_t *zone, void *block)
{
    arena_calls(zone)->free++;
    release(zone, block);
}

static void *arena_realloc(malloc_zone_t *zone, void *block, size_t size)
{
    arena_calls(zone)->realloc++;
    void *moved = take(zone, GRAIN, size, 0xEE);
    if (moved && block) {
        memcpy(moved, block, size < block_size(zone, block) ? size : block_size(zone, block));
        release(zone, block);
    }
    return moved;
}

static unsigned arena_batch_malloc(malloc_zone_t *zone, size_t size, void **blocks, unsigned count)
{
    arena_calls(zone)->batch_malloc++;
    for (unsigned index = 0; index < count; index++)
        blocks[index] = take(zone, GRAIN, size, 0xEE);
    return count;
}

static void arena_batch_free(malloc_zone_t *zone, void **blocks, unsigned count)
{
    arena_calls(zone)->batch_free++;
    for (unsigned index = 0; index < count; index++)
        release(zone, blocks[index]);
}

static void *arena_memalign(malloc_zone_t *zone, size_t alignment, size_t size)
{
    arena_calls(zone)->memalign++;
    return take(zone, alignment, size, 0xEE);
}

static void arena_free_definite_size(malloc_zone_t *zone, void *block, size_t size)
{
    arena_calls(zone)->free_definite_size++;
    assert_int_equal(size, block_size(zone, block));
    release(zone, block);
}

static size_t arena_pressure_relief(malloc_zone_t *zone, size_t goal)
{
    (void)goal;
    arena_calls(zone)->pressure_relief++;
    return ARENA_BYTES_RELIEVED;
}

static boolean_t arena_claimed_address(malloc_zone_t *zone, void *address)
{
    arena_calls(zone)->claimed_address++;
    return (uintptr_t)address - (uintptr_t)arena_of(zone)->bytes < sizeof arena_of(zone)->bytes;
}

static void *arena_malloc_with_options(malloc_zone_t *zone, size_t alignment, size_t size,
                                       uint64_t options)
{
    arena_calls(zone)->malloc_with_options++;
    return take(zone, alignment > GRAIN ? alignment : GRAIN, size, options ? 0 : 0xEE);
}

static boolean_t arena_check(malloc_zone_t *zone)
{
    arena_calls(zone)->check++;
    return !arena_of(zone)->fails_checks;
}

static void arena_print(malloc_zone_t *zone, boolean_t verbose)
{
    (void)verbose;
    arena_calls(zone)->print++;
}

static void arena_log(malloc_zone_t *zone, void *address)
{
    (void)address;
    arena_calls(zone)->log++;
}

static void arena_statistics(malloc_zone_t *zone, malloc_statistics_t *statistics)
{
    (void)zone;
    *statistics = (malloc_statistics_t){.blocks_in_use = ARENA_BLOCKS_IN_USE};
}

#define DEFINE_COUNTER(slot)                                                                       \
    static void arena_##slot(malloc_zone_t *zone)                                                  \
    {                                                                                              \
        arena_calls(zone)->slot++;                                                                 \
    }

DEFINE_COUNTER(destroy)
DEFINE_COUNTER(force_lock)
DEFINE_COUNTER(force_unlock)
DEFINE_COUNTER(reinit_lock)

static size_t zone_size_at(unsigned version)
{
    static const unsigned versions_that_add_a_slot[] = {5, 6, 8, 10, 13, 15};
    size_t size = offsetof(malloc_zone_t, memalign);
    for (size_t index = 0; index < LENGTH_OF(versions_that_add_a_slot); index++)
        size += version >= versions_that_add_a_slot[index] ? sizeof(void *) : 0;
    return size;
}

static size_t introspection_size_at(unsigned version)
{
    if (version < 7)
        return offsetof(malloc_introspection_t, enable_discharge_checking);
    if (version < 9)
        return offsetof(malloc_introspection_t, reinit_lock);
    return version < 11 ? offsetof(malloc_introspection_t, print_task)
                        : sizeof(malloc_introspection_t);
}

static void *place_before_guard(char *guard, const void *table, size_t size)
{
    assert_int_equal(mprotect(guard, SECTION, PROT_NONE), 0);
    return memcpy(guard - size, table, size);
}

malloc_zone_t *arena_create(unsigned version, bool optional_slots)
{
    static const malloc_introspection_t introspection = {
        .check = arena_check,
        .print = arena_print,
        .log = arena_log,
        .force_lock = arena_force_lock,
        .force_unlock = arena_force_unlock,
        .statistics = arena_statistics,
        .reinit_lock = arena_reinit_lock,
    };
    char *sections = mmap(NULL, (SECTION_COUNT + 1) * SECTION, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(sections, MAP_FAILED);
    sections += -(uintptr_t)sections % SECTION;

    malloc_zone_t zone = {
        .size = block_size,
        .malloc = arena_malloc,
        .calloc = arena_calloc,
        .valloc = arena_valloc,
        .free = arena_free,
        .realloc = arena_realloc,
        .destroy = arena_destroy,
        .introspect = place_before_guard(sections + INTROSPECTION_END * SECTION, &introspection,
                                         introspection_size_at(version)),
        .version = version,
    };
    if (optional_slots) {
        zone.batch_malloc = arena_batch_malloc;
        zone.batch_free = arena_batch_free;
        zone.memalign = arena_memalign;
        zone.free_definite_size = arena_free_definite_size;
        zone.pressure_relief = arena_pressure_relief;
        zone.claimed_address = arena_claimed_address;
        zone.malloc_with_options = arena_malloc_with_options;
    }
    return place_before_guard(sections + ZONE_END * SECTION, &zone, zone_size_at(version));
}

void arena_fail_checks(malloc_zone_t *zone)
{
    arena_of(zone)->fails_checks = true;
}

void arena_make_inaccessible(malloc_zone_t *zone)
{
    assert_int_equal(mprotect(sections_of(zone), SECTION_COUNT * SECTION, PROT_NONE), 0);
}
