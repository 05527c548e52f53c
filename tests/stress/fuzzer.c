/* A libFuzzer target: the input chooses the model's steps and which thread takes each. One thread
 * runs at a time, so that an input does the same every time. */
#include "assertions.h"
#include "blocks.h"
#include "crew.h"

enum { WORKER_COUNT = 2 };

/* Mappings are reached through large alignments, which cost less time than large sizes. */
static model_t model = {.place_count = 240, .largest_size = 4 * MIB, .with_shortages = true};

static void take_some_steps(void *context)
{
    choices_t *choices = context;
    for (size_t steps = 1 + choose(choices, 16); steps > 0 && choices->bytes_left > 0; steps--)
        model_step(&model, choices);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    abort_on_failed_assertions();
    choices_t choices = {.bytes = bytes, .bytes_left = size};
    worker_t workers[WORKER_COUNT];
    bool is_running[WORKER_COUNT] = {false};
    model_start(&model);
    while (choices.bytes_left > 0) {
        size_t choice = choose(&choices, 4 * WORKER_COUNT);
        size_t index = choice % WORKER_COUNT;
        if (choice < WORKER_COUNT) {
            take_some_steps(&choices);
        } else if (choice < 2 * WORKER_COUNT && is_running[index]) {
            retire_worker(&model, &workers[index]);
            is_running[index] = false;
        } else {
            if (!is_running[index])
                worker_start(&workers[index]);
            is_running[index] = true;
            worker_run(&workers[index], take_some_steps, &choices);
        }
    }
    model_finish(&model);
    for (size_t index = 0; index < WORKER_COUNT; index++) {
        if (is_running[index])
            retire_worker(&model, &workers[index]);
    }
    return 0;
}
