/* The registered zones. Readers take no lock; removing a zone waits for the readers in flight. */
#ifndef ZONE_REGISTRY_H
#define ZONE_REGISTRY_H

#include <malloc/malloc.h>
#include <stdbool.h>

enum registry_outcome { REGISTRY_DONE, REGISTRY_NO_CHANGE, REGISTRY_NO_MEMORY };

enum registry_outcome registry_add(malloc_zone_t *table);
enum registry_outcome registry_remove(malloc_zone_t *table);

/* Returns false to stop. Must not unregister a caller-made zone. */
typedef bool zone_visitor_t(malloc_zone_t *table, void *context);

/* Visits `table`, or every zone if it is NULL. False if the visitor stopped. */
bool registry_visit(malloc_zone_t *table, zone_visitor_t *visitor, void *context);

bool registry_visit_caller_made(zone_visitor_t *visitor, void *context);

/* The caller-made zone that has this block, and its size there. */
malloc_zone_t *registry_find_caller_made(const void *block, size_t *size);

void registry_freeze(void);
void registry_thaw(void);

/* After fork, the readers of other threads will never finish. */
void registry_forget_readers(void);

#endif
