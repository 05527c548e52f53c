/* Threads that do what they are told and stay parked in between. Their stacks are small, so that
 * hundreds fit anywhere. */
#ifndef TESTS_WORKERS_H
#define TESTS_WORKERS_H

#include <pthread.h>
#include <semaphore.h>
#include <stddef.h>

typedef void job_t(void *context);

typedef struct {
    pthread_t thread;
    sem_t posted;
    sem_t finished;
    job_t *job;
    void *context;
} worker_t;

void worker_start(worker_t *worker);
void worker_post(worker_t *worker, job_t *job, void *context);
void worker_wait(worker_t *worker);
/* Posts and waits. A NULL worker is the calling thread. */
void worker_run(worker_t *worker, job_t *job, void *context);

/* Dismissing lets the thread exit while the caller goes on; stopping also joins it. */
void worker_dismiss(worker_t *worker);
void worker_join(worker_t *worker);
void worker_stop(worker_t *worker);

/* Returns when the thread has exited. */
void run_in_new_thread(job_t *job, void *context);

#endif
