#include "trace.h"

#include "callbacks.h"
#include "misuse.h"

static void *note(malloc_zone_t *table, const char *event, void *block)
{
    void *wanted = builtin_zone(table)->log_address;
    if (block && (wanted == block || (uintptr_t)wanted == UINTPTR_MAX))
        malloc_printf("zonealloc: %s %p in zone \"%.200s\"\n", event, block, zone_label(table));
    return block;
}

static void *traced_malloc(malloc_zone_t *table, size_t size)
{
    return note(table, "malloc gave", builtin_malloc(table, size));
}

static void *traced_calloc(malloc_zone_t *table, size_t count, size_t size)
{
    return note(table, "calloc gave", builtin_calloc(table, count, size));
}

static void *traced_realloc(malloc_zone_t *table, void *block, size_t size)
{
    note(table, "realloc of", block);
    return note(table, "realloc gave", builtin_realloc(table, block, size));
}

static void traced_free(malloc_zone_t *table, void *block)
{
    builtin_free(table, note(table, "free of", block));
}

void trace_address(malloc_zone_t *table, void *address)
{
    builtin_zone(table)->log_address = address;
    table->malloc = address ? traced_malloc : builtin_malloc;
    table->calloc = address ? traced_calloc : builtin_calloc;
    table->realloc = address ? traced_realloc : builtin_realloc;
    table->free = address ? traced_free : builtin_free;
}
