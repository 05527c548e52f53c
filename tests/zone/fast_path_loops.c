/* The loops whose instructions are counted. Usage: fast_path_loops LOOP ROUNDS */
#include "probe.h"

#include <malloc/malloc.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 48 };

int main(int count, char **arguments)
{
    require(count == 3);
    const char *loop = arguments[1];
    long rounds = strtol(arguments[2], NULL, 10);
    require(malloc_size(strdup(loop)) != 0);
    if (strcmp(loop, "calloc") == 0) {
        while (rounds-- > 0)
            free(calloc(1, SIZE));
    } else if (strcmp(loop, "malloc") == 0) {
        while (rounds-- > 0)
            free(malloc(SIZE));
    } else {
        require(strcmp(loop, "zone_calloc") == 0);
        malloc_zone_t *zone = malloc_create_zone(0, 0);
        while (rounds-- > 0)
            malloc_zone_free(zone, malloc_zone_calloc(zone, 1, SIZE));
    }
    return 0;
}
