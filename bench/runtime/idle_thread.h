/* `idle_thread=1` makes the process a threaded one, in which reference counts must be atomic. */
#ifndef BENCH_IDLE_THREAD_H
#define BENCH_IDLE_THREAD_H

#include "harness.h"

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

static inline void *idle_thread_sleep(void *started)
{
    sem_post(started);
    for (;;)
        pause();
    return NULL;
}

/* Waits for the thread, so that its start is no part of what is measured. */
static inline void idle_thread_start_if_asked(void)
{
    if (!parameter("idle_thread", 0))
        return;
    sem_t *started = scratch_memory(sizeof *started);
    sem_init(started, 0, 0);
    pthread_t thread;
    if (pthread_create(&thread, NULL, idle_thread_sleep, started) != 0)
        fail(EXIT_CANNOT_RUN, "cannot start the idle thread");
    sem_wait(started);
}

#endif
