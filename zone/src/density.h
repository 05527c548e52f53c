/* Huge pages make the first touch of a large block several times cheaper, and bloat one that stays
 * sparse. So they are earned: a program that has filled a block is trusted to fill the next few. */
#ifndef ZONE_DENSITY_H
#define ZONE_DENSITY_H

#include "region.h"

/* Looks at a block that its owner is freeing or growing. Takes no lock. */
void density_learn(const char *block, size_t size);

/* Spends what has been earned on a run that a block has just taken. Callers hold supply_lock. */
void density_apply(struct run run);

#endif
