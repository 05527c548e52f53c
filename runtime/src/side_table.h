/* What does not fit in an isa: the rest of an object's count, and the weak variables that point at
 * it. Functions that take a stripe need it locked, and it is the object's. */
#ifndef ZONEOBJC_SIDE_TABLE_H
#define ZONEOBJC_SIDE_TABLE_H

#include "resident.h"
#include "stripe.h"

/* As the count of a raw-isa object. */
#define SIDE_DEALLOCATING SIZE_MAX

struct side_entry {
    id object;
    /* Nonpointer isa: what overflowed from it. Raw isa: the count less one, so that a new object
     * needs no entry. */
    size_t count;
    /* 0, the address of the only weak variable, or that of a table of them plus 1. */
    uintptr_t weak_variables;
    malloc_zone_t *zone; /* where it is recorded as a resident */
};

static ALWAYS_INLINE struct stripe *side_stripe(const void *object)
{
    return stripe_for(STRIPE_SIDE_TABLE, object);
}

static ALWAYS_INLINE struct side_entry *side_find(struct stripe *stripe, id object)
{
    return stripe_find(stripe, sizeof(struct side_entry), object);
}

struct side_entry *side_insert(struct stripe *stripe, id object);

static ALWAYS_INLINE struct side_entry *side_find_or_insert(struct stripe *stripe, id object)
{
    struct side_entry *entry = side_find(stripe, object);
    return fastpath(entry) ? entry : side_insert(stripe, object);
}

/* Sets the entry's weak variables to nil, and removes it. */
void side_remove(struct stripe *stripe, struct side_entry *entry);

void side_add_weak_variable(struct side_entry *entry, id *variable);
void side_remove_weak_variable(struct side_entry *entry, id *variable);

/* Removes the object's entry, if it has one. Takes the lock itself. */
void side_forget(id object);

/* Appends a resident's record for every entry and weak variable in the process. */
void side_list_all(struct pointer_list *records);

/* A weak variable changes only under the lock of the object that it holds, but is read before that
 * is taken. Acquire: pairs with weak_variable_set, so that whoever reads nil may free the variable
 * without having held any lock. */
static ALWAYS_INLINE id weak_variable_get(id *variable)
{
    return atomic_load_explicit((_Atomic(id) *)variable, memory_order_acquire);
}

/* Release: pairs with weak_variable_get. */
static ALWAYS_INLINE void weak_variable_set(id *variable, id object)
{
    atomic_store_explicit((_Atomic(id) *)variable, object, memory_order_release);
}

/* For a variable that no longer refers to any object. Leaves it holding `last_value`. */
void weak_variable_retire(id *variable, id last_value);

#endif
