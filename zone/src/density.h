/* Huge pages make the first touch of a large block several times cheaper, and bloat one that stays
 * sparse. So they are earned: a program that has filled a block is trusted to fill the next few. */
#ifndef ZONE_DENSITY_H
#define ZONE_DENSITY_H

#include "region.h"

/* Looks at the part of a block that came as zeros, while its owner frees or grows the block. False
 * if that is too little to judge. No part may be judged twice. Takes no lock. */
bool density_learn(char *start, size_t size);

/* Spends what has been earned on a run that a block has just taken. Callers hold supply_lock. */
void density_apply(struct run run);

#endif
