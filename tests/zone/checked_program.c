/* Commits the named error on a block inside a zone, for a memory checker to find.
 * Usage: checked_program none|overflow|use_after_free|use_after_destroy|leak SIZE */
#include "probe.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <zonealloc.h>

static void *free_block(void *block)
{
    zonealloc_free(block);
    return NULL;
}

/* Correct use, with which a checker must have no quarrel. */
static void use_correctly(malloc_zone_t *zone, size_t size)
{
    for (int round = 0; round < (size < 1000 ? 300 : 3); round++) {
        char *block = malloc_zone_calloc(zone, 1, size);
        require(block[0] == 0 && block[size - 1] == 0);
        memset(block, 1, size);
        block = malloc_zone_realloc(zone, block, size + 1);
        block[size] = 1;
        block = malloc_zone_realloc(zone, block, 2 * size);
        require(block[0] == 1 && block[size] == 1);
        memset(block, 2, malloc_size(block));
        malloc_zone_free(zone, block);
    }
    pthread_t thread;
    require(pthread_create(&thread, NULL, free_block, malloc_zone_memalign(zone, 64, size)) == 0);
    require(pthread_join(thread, NULL) == 0);
    memset(malloc_zone_malloc(zone, size), 3, size);
    require(zonealloc_reset(zone));
    malloc_zone_pressure_relief(NULL, 0);
}

int main(int count, char **arguments)
{
    require(count == 3);
    const char *error = arguments[1];
    size_t size = strtoul(arguments[2], NULL, 10);
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    use_correctly(zone, size);

    if (strcmp(error, "leak") == 0) {
        /* Several, since a register or the dead stack may still point to the last. */
        for (int leaked = 0; leaked < 5; leaked++)
            memset(malloc_zone_malloc(zone, size), 1, size);
        return 0;
    }
    volatile char *block = malloc_zone_malloc(zone, size);
    memset(malloc_zone_malloc(zone, size), 1, size);
    if (strcmp(error, "overflow") == 0)
        block[size] = 1;
    if (strcmp(error, "use_after_free") == 0) {
        malloc_zone_free(zone, (void *)block);
        block[0] = 1;
    }
    malloc_destroy_zone(zone);
    if (strcmp(error, "use_after_destroy") == 0)
        block[0] = 1;
    return 0;
}
