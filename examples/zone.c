/* Builds a list in a zone of its own, then frees all of it in one call. */
#include <stdio.h>
#include <zonealloc.h>

struct node {
    struct node *next;
    int value;
};

int main(void)
{
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    struct node *list = NULL;
    for (int value = 0; value < 1000; value++) {
        struct node *node = malloc_zone_calloc(zone, 1, sizeof *node);
        *node = (struct node){list, value};
        list = node;
    }

    zonealloc_statistics_t statistics;
    zonealloc_statistics(zone, &statistics);
    printf("%zu blocks, %zu bytes\n", statistics.live_blocks, statistics.live_bytes);
    malloc_destroy_zone(zone);
}
