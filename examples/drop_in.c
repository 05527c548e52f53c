/* With the drop-in, the C library's blocks are in the default zone and free takes any zone's. */
#include <malloc/malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void)
{
    char *text = strdup("allocated by the C library");
    printf("in the default zone: %s\n",
           malloc_zone_from_ptr(text) == malloc_default_zone() ? "yes" : "no");
    printf("%zu bytes asked for, %zu given\n", strlen(text) + 1, malloc_size(text));
    free(text);

    malloc_zone_t *zone = malloc_create_zone(0, 0);
    free(malloc_zone_malloc(zone, 100));
    malloc_destroy_zone(zone);
}
