/* A growing array of pointers. All zero is an empty list. The caller does the locking. */
#ifndef ZONEOBJC_LIST_H
#define ZONEOBJC_LIST_H

#include <stddef.h>

struct pointer_list {
    void **items;
    size_t count;
    size_t capacity;
};

void pointer_list_append(struct pointer_list *list, void *item);

/* The items as the public "copy" functions return them. Either argument may be NULL. */
void *pointer_list_export(const struct pointer_list *list, unsigned *count);

/* Frees the array, not the items, and leaves the list empty. */
void pointer_list_clear(struct pointer_list *list);

#endif
