/* An owner's shelves keep pages of destroyed zones, withdrawn but still cut into slots, so that a
 * short-lived zone need not go to the arena. Callers hold the owner's lock. */
#ifndef ZONE_SHELF_H
#define ZONE_SHELF_H

#include "owner.h"
#include "supply.h"

/* Callers of these two also hold supply_lock. False, or NULL, if the shelves cannot help. */
bool shelf_put(struct owner *owner, struct page *page);
struct page *shelf_take(struct owner *owner, const struct page_request *request);

void shelf_release_all(struct owner *owner);

#endif
