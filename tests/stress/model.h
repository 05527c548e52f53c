/* A record of which blocks should be live and what they should hold, and random steps that act on
 * both it and the allocator. Any number of threads may take steps at once. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include "choices.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <zonealloc.h>

/* Zone 0 is the default zone and zone 1 lasts as long as the model. The rest come and go. */
enum { MODEL_ZONE_COUNT = 5, MODEL_LASTING_ZONES = 2, MODEL_MOST_PLACES = 4096 };

/* A place for one block. A thread claims it for the length of an operation. */
typedef struct {
    atomic_bool claimed;
    unsigned char tag;
    void *block;
    size_t size;
} place_t;

typedef struct {
    /* Shared by operations on blocks; exclusive for those that need the zone to themselves. */
    pthread_rwlock_t lock;
    malloc_zone_t *zone;
    size_t limit;
    place_t places[MODEL_MOST_PLACES];
} model_zone_t;

typedef struct {
    size_t place_count;
    size_t largest_size;
    /* Whether steps may set limits and make system calls fail. */
    bool with_shortages;
    /* A thread that is exiting is still inside the allocator, so statistics may be off. */
    atomic_size_t exits_begun;
    atomic_size_t exits_ended;
    model_zone_t zones[MODEL_ZONE_COUNT];
} model_t;

/* The caller sets the first three fields. */
void model_start(model_t *model);
void model_step(model_t *model, choices_t *choices);

/* With no other thread running: audits every zone, frees everything and audits again. */
void model_finish(model_t *model);

#endif
