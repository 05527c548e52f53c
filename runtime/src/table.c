#include "table.h"

#include "fatal.h"

#include <stdlib.h>

struct table *table_resize(struct table *table, size_t entry_size, size_t capacity)
{
    struct table *resized = allocated_or_fatal(malloc(sizeof *resized + capacity * entry_size));
    resized->count = table ? table->count : 0;
    resized->mask = capacity - 1;
    memset(resized->words, 0, capacity * entry_size);
    for (uintptr_t *entry = NULL; (entry = table_next(table, entry_size, entry));)
        memcpy(table_probe(resized, entry_size, *entry), entry, entry_size);
    free(table);
    return resized;
}

void *table_get(struct table *table, const void *key)
{
    struct table_pair *pair = table_find(table, sizeof *pair, (uintptr_t)key);
    return pair ? pair->value : NULL;
}

void table_set(struct table **holder, const void *key, void *value)
{
    struct table_pair *pair = table_insert(holder, sizeof *pair, (uintptr_t)key);
    pair->value = value;
}

void table_unset(struct table **holder, const void *key)
{
    struct table_pair *pair = table_find(*holder, sizeof *pair, (uintptr_t)key);
    if (pair)
        table_remove(holder, sizeof *pair, pair);
}

void table_add_key(struct table **holder, uintptr_t key)
{
    table_insert(holder, sizeof key, key);
}

void table_remove_key(struct table **holder, uintptr_t key)
{
    void *entry = table_find(*holder, sizeof key, key);
    if (entry)
        table_remove(holder, sizeof key, entry);
}
