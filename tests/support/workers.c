#include "workers.h"

#include "assertions.h"

enum { STACK_SIZE = 512 * 1024 };

static void start_thread(worker_t *worker, void *(*body)(void *))
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    assert_int_equal(pthread_create(&worker->thread, &attributes, body, worker), 0);
    pthread_attr_destroy(&attributes);
}

static void await(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        assert_int_equal(errno, EINTR);
}

static void *serve_jobs(void *context)
{
    worker_t *worker = context;
    for (await(&worker->posted); worker->job; await(&worker->posted)) {
        worker->job(worker->context);
        sem_post(&worker->finished);
    }
    return NULL;
}

void worker_start(worker_t *worker)
{
    sem_init(&worker->posted, 0, 0);
    sem_init(&worker->finished, 0, 0);
    start_thread(worker, serve_jobs);
}

void worker_post(worker_t *worker, job_t *job, void *context)
{
    worker->job = job;
    worker->context = context;
    sem_post(&worker->posted);
}

void worker_wait(worker_t *worker)
{
    await(&worker->finished);
}

void worker_run(worker_t *worker, job_t *job, void *context)
{
    if (!worker) {
        job(context);
        return;
    }
    worker_post(worker, job, context);
    worker_wait(worker);
}

void worker_dismiss(worker_t *worker)
{
    worker_post(worker, NULL, NULL);
}

void worker_join(worker_t *worker)
{
    assert_int_equal(pthread_join(worker->thread, NULL), 0);
}

void worker_stop(worker_t *worker)
{
    worker_dismiss(worker);
    worker_join(worker);
}

static void *serve_one_job(void *context)
{
    worker_t *worker = context;
    worker->job(worker->context);
    return NULL;
}

void run_in_new_thread(job_t *job, void *context)
{
    worker_t worker = {.job = job, .context = context};
    start_thread(&worker, serve_one_job);
    worker_join(&worker);
}
