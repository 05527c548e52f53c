/* What a workload needs from the program that runs it: `PROGRAM WORKLOAD [NAME=VALUE...]` does a
 * fixed amount of one workload and prints a `name value` line for each thing it measured. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* With `threads=N`, each of N threads goes through all three steps with a state of its own and an
 * equal share of the operations. */
typedef struct workload {
    const char *name;
    /* Skips the warm-up, which is an untimed `run` of a quarter of the operations. */
    bool cold;
    /* Untimed. Reads every parameter that the workload takes, and returns its state. */
    void *(*prepare)(uint64_t seed);
    /* Timed. Returns how many operations it did, which may be rounded up to whole batches. */
    uint64_t (*run)(void *state, uint64_t operations);
    /* Untimed. Returns a checksum, which must be the same under every correct contender. */
    uint64_t (*finish)(void *state);
    struct workload *next;
} workload_t;

void workload_register(workload_t *workload);

/* WORKLOAD(pair, .prepare = prepare, .run = run, .finish = finish) */
#define WORKLOAD(identifier, ...)                                                                  \
    __attribute__((constructor)) static void register_##identifier(void)                           \
    {                                                                                              \
        static workload_t workload = {.name = #identifier, __VA_ARGS__};                           \
        workload_register(&workload);                                                              \
    }

/* NAME=VALUE from the command line. A name that nothing asks for is an error. */
uint64_t parameter(const char *name, uint64_t fallback);
const char *text_parameter(const char *name, const char *fallback);

/* Zeroed and resident memory from the kernel, so that a workload's own tables cost the same under
 * every allocator. It lasts until the process ends. */
void *scratch_memory(size_t bytes);

/* A field of /proc/self/status or /proc/self/smaps_rollup, such as "VmRSS:", in bytes. */
uint64_t memory_figure(const char *path, const char *field);

uint64_t clock_nanoseconds(void);

/* A function that only some allocators have. Ends the process if this one lacks it. */
void *preloaded_function(const char *name);

/* zonebench tells the two apart by the exit status. */
enum { EXIT_CANNOT_RUN = 2, EXIT_WRONG_RESULT = 3 };
__attribute__((noreturn, format(printf, 2, 3))) void fail(int status, const char *format, ...);

/* Makes the compiler assume that `pointer` and all memory are read and written here. */
static inline void escape(const void *pointer)
{
    __asm__ volatile("" : : "r"(pointer) : "memory");
}

/* A number below `bound`, which is at most 2^32. The generator is a few instructions and does not
 * repeat, so it neither fills a cache nor lets the branch predictor learn its sequence. */
static inline uint64_t random_below(uint64_t *state, uint64_t bound)
{
    *state = *state * 6364136223846793005U + 1;
    return ((*state >> 32) * bound) >> 32;
}

#endif
