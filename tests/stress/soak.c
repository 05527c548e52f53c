/* Runs the model through changing sizes, threads and zones, and fails if memory creeps up.
 * Usage: soak SECONDS */
#include "assertions.h"
#include "blocks.h"
#include "crew.h"
#include "memory_use.h"
#include "platform.h"

#include <stdio.h>
#include <time.h>

enum { FEWEST_CYCLES = 6, MOST_CYCLES = 1 << 20 };

static model_t model = {.place_count = MODEL_MOST_PLACES};

/* Gives the mean resident size over the cycle's phases. */
static size_t run_cycle(size_t cycle)
{
    static const struct {
        size_t largest_size;
        size_t thread_count;
    } phases[] = {{256, 1}, {64 * KIB, 4}, {8 * MIB, 2}, {1024, LARGEST_CREW}, {256 * KIB, 3}};
    size_t sum = 0;
    for (size_t index = 0; index < LENGTH_OF(phases); index++) {
        model.largest_size = phases[index].largest_size;
        size_t threads = phases[index].thread_count;
        run_crew(&model,
                 (crew_t){threads, 2, scaled(1200) / threads, cycle * LENGTH_OF(phases) + index});
        sum += resident_bytes();
    }
    return sum / LENGTH_OF(phases);
}

static size_t mean(const size_t *values, size_t count)
{
    size_t sum = 0;
    for (size_t index = 0; index < count; index++)
        sum += values[index];
    return count ? sum / count : 0;
}

int main(int count, char **arguments)
{
    long seconds = count == 2 ? strtol(arguments[1], NULL, 10) : 0;
    if (seconds <= 0) {
        fprintf(stderr, "usage: %s SECONDS\n", arguments[0]);
        return EXIT_FAILURE;
    }
    abort_on_failed_assertions();
    static size_t resident[MOST_CYCLES];
    size_t cycles = 0;
    model_start(&model);
    for (time_t end = time(NULL) + seconds;
         cycles < FEWEST_CYCLES || (time(NULL) < end && cycles < MOST_CYCLES); cycles++)
        resident[cycles] = run_cycle(cycles);
    model_finish(&model);

    /* The first sixth is warm-up. */
    size_t sixth = cycles / 6;
    printf("%zu cycles; mean resident KiB in each sixth:", cycles);
    for (size_t part = 0; part < 6; part++)
        printf(" %zu", mean(resident + part * sixth, sixth) / KIB);
    printf("\n");
    size_t early = mean(resident + sixth, 2 * sixth);
    size_t late = mean(resident + cycles - 2 * sixth, 2 * sixth);
    /* The live bytes wander, so a mean over few cycles needs more room than one over many. */
    expect_memory_at_most("the last third", late, early + early / 20 + early / (2 * sixth));
    return EXIT_SUCCESS;
}
