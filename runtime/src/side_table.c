#include "side_table.h"

#include <stdlib.h>

enum { HOLDS_TABLE = 1 };

static struct table *variable_table(const struct side_entry *entry)
{
    return entry->weak_variables & HOLDS_TABLE
               ? (struct table *)(entry->weak_variables - HOLDS_TABLE)
               : NULL;
}

struct side_entry *side_insert(struct stripe *stripe, id object)
{
    struct side_entry *entry = stripe_insert(stripe, sizeof *entry, object);
    entry->zone = resident_note(object, RESIDENT_SIDE_ENTRY);
    return entry;
}

void side_add_weak_variable(struct side_entry *entry, id *variable)
{
    if (!entry->weak_variables) {
        entry->weak_variables = (uintptr_t)variable;
        return;
    }
    struct table *table = variable_table(entry);
    if (!table)
        table_add_key(&table, entry->weak_variables);
    table_add_key(&table, (uintptr_t)variable);
    entry->weak_variables = (uintptr_t)table + HOLDS_TABLE;
}

void side_remove_weak_variable(struct side_entry *entry, id *variable)
{
    struct table *table = variable_table(entry);
    if (table) {
        table_remove_key(&table, (uintptr_t)variable);
        entry->weak_variables = (uintptr_t)table + HOLDS_TABLE;
    } else if (entry->weak_variables == (uintptr_t)variable) {
        entry->weak_variables = 0;
    }
}

void weak_variable_retire(id *variable, id last_value)
{
    malloc_zone_t *zone = resident_zone_of(variable);
    if (!zone) {
        weak_variable_set(variable, last_value);
        return;
    }
    /* One hold of the lock covers both steps. A discard that finds no record thus comes after the
     * write, and a thread that reads nil and uses the variable again records it after this. */
    struct stripe *residents = resident_stripe(zone);
    stripe_lock(residents);
    resident_remove(zone, resident_record(variable, RESIDENT_WEAK_VARIABLE));
    weak_variable_set(variable, last_value);
    stripe_unlock(residents);
}

static ALWAYS_INLINE void for_each_weak_variable(const struct side_entry *entry,
                                                 void (*visit)(id *variable, void *context),
                                                 void *context)
{
    struct table *table = variable_table(entry);
    if (!table && entry->weak_variables)
        visit((id *)entry->weak_variables, context);
    TABLE_FOR_EACH(uintptr_t, variable, table)
        visit((id *)*variable, context);
}

/* A variable that was overwritten behind the runtime's back is no longer the runtime's to write. */
static void zero_variable(id *variable, void *object)
{
    if (weak_variable_get(variable) == object)
        weak_variable_retire(variable, nil);
}

void side_remove(struct stripe *stripe, struct side_entry *entry)
{
    for_each_weak_variable(entry, zero_variable, entry->object);
    if (entry->weak_variables & HOLDS_TABLE)
        free(variable_table(entry));
    if (entry->zone)
        resident_remove(entry->zone, resident_record(entry->object, RESIDENT_SIDE_ENTRY));
    stripe_remove(stripe, sizeof *entry, entry);
}

void side_forget(id object)
{
    struct stripe *stripe = side_stripe(object);
    if (!stripe_is_populated(stripe))
        return;
    stripe_lock(stripe);
    struct side_entry *entry = side_find(stripe, object);
    if (entry)
        side_remove(stripe, entry);
    stripe_unlock(stripe);
}

static void list_variable(id *variable, void *records)
{
    pointer_list_append(records, resident_record(variable, RESIDENT_WEAK_VARIABLE));
}

static void list_entries(struct table *table, void *records)
{
    TABLE_FOR_EACH(struct side_entry, entry, table) {
        pointer_list_append(records, resident_record(entry->object, RESIDENT_SIDE_ENTRY));
        for_each_weak_variable(entry, list_variable, records);
    }
}

void side_list_all(struct pointer_list *records)
{
    stripes_visit_tables(STRIPE_SIDE_TABLE, list_entries, records);
}
