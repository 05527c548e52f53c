#include "list.h"

#include "fatal.h"

#include <stdlib.h>
#include <string.h>

void pointer_list_append(struct pointer_list *list, void *item)
{
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? 2 * list->capacity : 4;
        list->items = allocated_or_fatal(reallocarray(list->items, list->capacity, sizeof item));
    }
    list->items[list->count++] = item;
}

void *pointer_list_export(const struct pointer_list *list, unsigned *count)
{
    size_t length = list ? list->count : 0;
    if (count)
        *count = (unsigned)length;
    if (!length)
        return NULL;
    void **copy = allocated_or_fatal(calloc(length + 1, sizeof *copy));
    return memcpy(copy, list->items, length * sizeof *copy);
}

void pointer_list_clear(struct pointer_list *list)
{
    free(list->items);
    *list = (struct pointer_list){0};
}
