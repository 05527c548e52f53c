#include "crew.h"

typedef struct {
    worker_t foreman;
    model_t *model;
    const crew_t *crew;
    choices_t choices;
} position_t;

void retire_worker(model_t *model, worker_t *worker)
{
    model->exits_begun++;
    worker_stop(worker);
    model->exits_ended++;
}

static void work_one_shift(void *context)
{
    position_t *position = context;
    for (size_t step = 0; step < position->crew->steps_per_shift; step++)
        model_step(position->model, &position->choices);
}

static void staff_position(void *context)
{
    position_t *position = context;
    for (size_t shift = 0; shift < position->crew->shifts; shift++) {
        worker_t worker;
        worker_start(&worker);
        worker_run(&worker, work_one_shift, position);
        retire_worker(position->model, &worker);
    }
}

void run_crew(model_t *model, crew_t crew)
{
    position_t positions[LARGEST_CREW];
    for (size_t index = 0; index < crew.thread_count; index++) {
        position_t *position = &positions[index];
        *position = (position_t){
            .model = model, .crew = &crew, .choices = {.seed = crew.seed * LARGEST_CREW + index}};
        worker_start(&position->foreman);
        worker_post(&position->foreman, staff_position, position);
    }
    for (size_t index = 0; index < crew.thread_count; index++) {
        worker_wait(&positions[index].foreman);
        worker_stop(&positions[index].foreman);
    }
}
