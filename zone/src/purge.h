/* Gives the arena's free memory back to the kernel. Callers hold no lock, and supply_lock is not
 * held while the kernel works, so other threads go on allocating. */
#ifndef ZONE_PURGE_H
#define ZONE_PURGE_H

#include "lock.h"

#include <stddef.h>

/* Held while any run is out for purging. */
extern struct lock purge_lock;

/* Purges until `goal` bytes have gone or none are left, and returns how many went. */
size_t purge_bytes(size_t goal);

/* Keeps the warm pool within its allowance. Cheap when it is. */
void purge_excess(void);

/* Purges what has lain unused since the last call. */
void purge_idle(void);

/* Unmaps every large free stretch, for when address space has run out. */
void purge_address_space(void);

#endif
