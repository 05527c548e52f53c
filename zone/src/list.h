/* Intrusive circular lists. A list is a pointer to its first link, NULL when empty. */
#ifndef ZONE_LIST_H
#define ZONE_LIST_H

#include <stddef.h>

struct link {
    struct link *next;
    struct link *previous;
};

#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* The body must not change the list. */
#define LIST_FOR_EACH(item, list)                                                                  \
    for (struct link *item = (list); item; item = item->next == (list) ? NULL : item->next)

static inline void list_append(struct link **list, struct link *link)
{
    struct link *first = *list;
    if (!first) {
        *list = link->next = link->previous = link;
        return;
    }
    link->next = first;
    link->previous = first->previous;
    first->previous->next = link;
    first->previous = link;
}

static inline void list_prepend(struct link **list, struct link *link)
{
    list_append(list, link);
    *list = link;
}

static inline void list_remove(struct link **list, struct link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    if (*list == link)
        *list = link->next == link ? NULL : link->next;
}

static inline struct link *list_take_first(struct link **list)
{
    struct link *first = *list;
    if (first)
        list_remove(list, first);
    return first;
}

/* Moves every link of `from` to the end of `to`. */
static inline void list_move_all(struct link **to, struct link **from)
{
    struct link *first = *from;
    *from = NULL;
    if (!first)
        return;
    if (!*to) {
        *to = first;
        return;
    }
    struct link *last = first->previous;
    first->previous = (*to)->previous;
    first->previous->next = first;
    last->next = *to;
    (*to)->previous = last;
}

#endif
