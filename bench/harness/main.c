/* Takes one workload through its steps, on as many threads as were asked for, and reports. */
#include "audit.h"
#include "harness.h"
#include "parameters.h"
#include "provider.h"
#include "timer.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    pthread_t thread;
    uint64_t seed;
    void *state;
    uint64_t operations_done;
    uint64_t checksum;
} worker_t;

static workload_t *registered;
static const workload_t *chosen;
static uint64_t operations_per_worker;
static uint64_t worker_count;
/* The first worker is the main thread, so that a one-thread case is a one-thread process. */
static worker_t *workers;
/* Every worker passes it three times: when warm, to start, and when done. */
static pthread_barrier_t in_step;

void workload_register(workload_t *workload)
{
    workload->next = registered;
    registered = workload;
}

static const workload_t *find_workload(const char *name)
{
    for (const workload_t *workload = registered; workload; workload = workload->next)
        if (strcmp(workload->name, name) == 0)
            return workload;
    for (const workload_t *workload = registered; workload; workload = workload->next)
        fprintf(stderr, "%s\n", workload->name);
    fail(EXIT_CANNOT_RUN, "name one of the workloads above, then any NAME=VALUE parameters");
}

static void warm_up(worker_t *worker)
{
    worker->state = chosen->prepare(worker->seed);
    parameters_refuse_unread();
    if (!chosen->cold)
        chosen->run(worker->state, operations_per_worker / 4);
    pthread_barrier_wait(&in_step);
}

static void work(worker_t *worker)
{
    pthread_barrier_wait(&in_step);
    worker->operations_done = chosen->run(worker->state, operations_per_worker);
    pthread_barrier_wait(&in_step);
}

static void *other_worker(void *argument)
{
    worker_t *worker = argument;
    warm_up(worker);
    work(worker);
    worker->checksum = chosen->finish(worker->state);
    return NULL;
}

static void set_up(void)
{
    for (uint64_t index = 1; index < worker_count; index++)
        if (pthread_create(&workers[index].thread, NULL, other_worker, &workers[index]) != 0)
            fail(EXIT_CANNOT_RUN, "cannot start %" PRIu64 " threads", worker_count);
    warm_up(&workers[0]);
}

/* zonebench counts instructions from this function's entry to its return, and finds it by name. */
__attribute__((noinline)) static void measured_section(void)
{
    work(&workers[0]);
    escape(workers); /* Rules out a tail call. */
}

int main(int argc, char **argv)
{
    chosen = find_workload(argc > 1 ? argv[1] : "");
    parameters_load(argc - 2, argv + 2);
    worker_count = parameter("threads", 1);
    operations_per_worker = worker_count ? parameter("operations", 1000000) / worker_count : 0;
    if (operations_per_worker == 0)
        fail(EXIT_CANNOT_RUN, "there must be a thread, and an operation for each thread");
    workers = scratch_memory(worker_count * sizeof *workers);
    for (uint64_t index = 0; index < worker_count; index++)
        workers[index].seed = (parameter("seed", 1) * worker_count + index) * 0x9e3779b97f4a7c15U;
    pthread_barrier_init(&in_step, NULL, (unsigned)worker_count);

    double seconds = timer_run(set_up, measured_section);
    uint64_t peak_bytes = memory_figure("/proc/self/status", "VmHWM:");
    uint64_t lazy_free_bytes = memory_figure("/proc/self/smaps_rollup", "LazyFree:");

    uint64_t checksum = chosen->finish(workers[0].state);
    uint64_t operations = workers[0].operations_done;
    for (uint64_t index = 1; index < worker_count; index++) {
        pthread_join(workers[index].thread, NULL);
        checksum += workers[index].checksum;
        operations += workers[index].operations_done;
    }
    audit_allocator();

    if (seconds > 0)
        printf("time_ns %.4f\n", seconds * 1e9 / (double)operations);
    printf("peak_rss_bytes %" PRIu64 "\n", peak_bytes);
    printf("lazy_free_bytes %" PRIu64 "\n", lazy_free_bytes);
    printf("operations %" PRIu64 "\n", operations);
    printf("checksum %016" PRIx64 "\n", checksum);
    printf("served_by %s\n", allocator_provider());
    return 0;
}
