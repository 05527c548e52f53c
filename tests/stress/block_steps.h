/* The model's operations on single blocks and on runs of them. */
#ifndef TESTS_BLOCK_STEPS_H
#define TESTS_BLOCK_STEPS_H

#include "model.h"

/* The caller holds the zone's lock, shared at least. */
void take_block_step(const model_t *model, model_zone_t *zone, choices_t *choices);

void verify_place(const model_zone_t *zone, const place_t *place);

#endif
