/* Threads that step a model at once, and are replaced while the others go on. */
#ifndef TESTS_CREW_H
#define TESTS_CREW_H

#include "model.h"
#include "workers.h"

enum { LARGEST_CREW = 8 };

typedef struct {
    size_t thread_count;
    /* How many threads, one after another, take each of those positions. */
    size_t shifts;
    size_t steps_per_shift;
    uint64_t seed;
} crew_t;

void run_crew(model_t *model, crew_t crew);

/* Stops a worker, and tells the model for how long it was exiting. */
void retire_worker(model_t *model, worker_t *worker);

#endif
