/* A hash table with linear probing, in one block of memory. NULL is an empty table.
 *
 * An entry is any struct of words whose first word is its key, which is never 0. Each call takes
 * the entry's size, a constant, so that it is compiled for that type. Inserting or removing moves
 * entries. The caller does the locking. */
#ifndef ZONEOBJC_TABLE_H
#define ZONEOBJC_TABLE_H

#include "hints.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct table {
    size_t count;
    size_t mask; /* capacity - 1 */
    uintptr_t words[];
};

/* The entry of a table that maps a key to one pointer. */
struct table_pair {
    uintptr_t key;
    void *value;
};

enum { TABLE_FIRST_CAPACITY = 4, TABLE_KEPT_CAPACITY = 128 };

/* Frees `table`, and returns one of this capacity with the same entries. */
struct table *table_resize(struct table *table, size_t entry_size, size_t capacity);

static ALWAYS_INLINE uintptr_t *table_slot(struct table *table, size_t entry_size, size_t index)
{
    return &table->words[index * (entry_size / sizeof(uintptr_t))];
}

static ALWAYS_INLINE size_t table_home(const struct table *table, uintptr_t key)
{
    return (key * 0x9e3779b97f4a7c15 >> 32) & table->mask;
}

/* The slot that holds the key, or else the empty one where it belongs. */
static ALWAYS_INLINE uintptr_t *table_probe(struct table *table, size_t entry_size, uintptr_t key)
{
    for (size_t index = table_home(table, key);; index = (index + 1) & table->mask) {
        uintptr_t *slot = table_slot(table, entry_size, index);
        if (fastpath(*slot == key || !*slot))
            return slot;
    }
}

static ALWAYS_INLINE void *table_find(struct table *table, size_t entry_size, uintptr_t key)
{
    if (slowpath(!table))
        return NULL;
    uintptr_t *slot = table_probe(table, entry_size, key);
    return fastpath(*slot) ? slot : NULL;
}

/* The key's entry. A new one is zero but for its key. */
static ALWAYS_INLINE void *table_insert(struct table **holder, size_t entry_size, uintptr_t key)
{
    if (!*holder)
        *holder = table_resize(NULL, entry_size, TABLE_FIRST_CAPACITY);
    struct table *table = *holder;
    uintptr_t *slot = table_probe(table, entry_size, key);
    if (*slot)
        return slot;
    size_t capacity = table->mask + 1;
    if (table->count >= capacity - capacity / 4) {
        *holder = table = table_resize(table, entry_size, 2 * capacity);
        slot = table_probe(table, entry_size, key);
    }
    table->count++;
    *slot = key;
    return slot;
}

/* Closes the gap by moving later entries back, so that there are no tombstones. */
static ALWAYS_INLINE void table_remove(struct table **holder, size_t entry_size, void *entry)
{
    struct table *table = *holder;
    size_t gap = (size_t)((char *)entry - (char *)table->words) / entry_size;
    for (size_t index = (gap + 1) & table->mask;; index = (index + 1) & table->mask) {
        uintptr_t *slot = table_slot(table, entry_size, index);
        if (!*slot)
            break;
        if (((index - table_home(table, *slot)) & table->mask) >= ((index - gap) & table->mask)) {
            memcpy(table_slot(table, entry_size, gap), slot, entry_size);
            gap = index;
        }
    }
    memset(table_slot(table, entry_size, gap), 0, entry_size);
    size_t capacity = table->mask + 1;
    if (--table->count < capacity / 16 && capacity > TABLE_KEPT_CAPACITY)
        *holder = table_resize(table, entry_size, capacity / 4);
}

/* The entry after `previous`, or the first if that is NULL; NULL after the last. */
static ALWAYS_INLINE void *table_next(struct table *table, size_t entry_size, void *previous)
{
    if (!table)
        return NULL;
    size_t stride = entry_size / sizeof(uintptr_t);
    uintptr_t *end = table_slot(table, entry_size, table->mask + 1);
    uintptr_t *slot = previous ? (uintptr_t *)previous + stride : table->words;
    while (slot < end && !*slot)
        slot += stride;
    return slot < end ? slot : NULL;
}

#define TABLE_FOR_EACH(type, entry, table)                                                         \
    for (__typeof__(type) *(entry) = NULL; ((entry) = table_next(table, sizeof(type), entry));)

/* For tables of pairs. */
void *table_get(struct table *table, const void *key);
void table_set(struct table **holder, const void *key, void *value);
void table_unset(struct table **holder, const void *key);

/* For tables whose entries are bare keys. */
void table_add_key(struct table **holder, uintptr_t key);
void table_remove_key(struct table **holder, uintptr_t key);

#endif
