/* `live` buffers grow in turn through realloc, by `percent` of their size plus up to `step` bytes.
 * What a buffer gains is written, a word a page. One that passes `limit` is freed and starts anew.
 */
#include "harness.h"

#include <stdlib.h>

enum { PAGE_WORDS = 4096 / sizeof(uint64_t) };

typedef struct {
    uint64_t *words;
    size_t length;
} buffer_t;

typedef struct {
    uint64_t random;
    uint64_t checksum;
    uint64_t live;
    uint64_t percent;
    uint64_t step_words;
    uint64_t limit_words;
    buffer_t *buffers;
} growth_t;

static void *prepare(uint64_t seed)
{
    growth_t *growth = scratch_memory(sizeof *growth);
    *growth = (growth_t){
        .random = seed,
        .live = parameter("live", 64),
        .percent = parameter("percent", 0),
        .step_words = parameter("step", 64) / sizeof(uint64_t),
        .limit_words = parameter("limit", 4096) / sizeof(uint64_t),
    };
    growth->buffers = scratch_memory(growth->live * sizeof(buffer_t));
    return growth;
}

static void grow(growth_t *growth, buffer_t *buffer, uint64_t serial)
{
    if (buffer->length >= growth->limit_words) {
        free(buffer->words);
        *buffer = (buffer_t){0};
    }
    size_t old_length = buffer->length;
    size_t length = old_length + old_length * growth->percent / 100 + 1 +
                    random_below(&growth->random, growth->step_words);
    uint64_t *words = realloc(buffer->words, length * sizeof *words);
    if (!words)
        fail(EXIT_WRONG_RESULT, "realloc refused %zu bytes", length * sizeof *words);
    if (old_length > 0)
        growth->checksum += words[0] + words[old_length - 1];
    for (size_t word = old_length; word < length; word += PAGE_WORDS)
        words[word] = serial;
    words[length - 1] = serial;
    *buffer = (buffer_t){words, length};
}

static uint64_t run(void *state, uint64_t operations)
{
    growth_t *growth = state;
    uint64_t done = 0;
    while (done < operations)
        for (uint64_t index = 0; index < growth->live; index++)
            grow(growth, &growth->buffers[index], done++);
    return done;
}

static uint64_t finish(void *state)
{
    return ((growth_t *)state)->checksum;
}

WORKLOAD(grow, .prepare = prepare, .run = run, .finish = finish)
