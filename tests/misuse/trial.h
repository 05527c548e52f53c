/* Commits one mistake in a child process, at every tier and under combinations of zone, entry
 * point and thread, and checks the report. MISUSE_EVERY_VARIANT=1 tries every combination. */
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include "workers.h"
#include "zones.h"

typedef enum {
    FREED_POINTER,
    INTERIOR_POINTER,
    UNALIGNED_POINTER,
    FOREIGN_POINTER,
    WRONG_ZONE,
} mistake_t;

typedef struct {
    malloc_zone_t *zone;
    size_t size;
    /* Live in `zone`, allocated by the main thread, and with live neighbours. */
    char *block;
    group_t *neighbours;
    /* Both exist before the block does: starting a thread might reuse a freed address. */
    worker_t *other_threads[2];
} scene_t;

/* Does what leads up to the mistake, and gives the pointer that is then to be freed or resized. */
typedef void *preparation_t(scene_t *scene);

void expect_caught(mistake_t mistake, preparation_t *prepare);

#endif
