#include "runtime_lock.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

void runtime_lock(void)
{
    pthread_mutex_lock(&mutex);
}

void runtime_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

void runtime_wait(void)
{
    /* A message send is not a cancellation point. */
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_cond_wait(&changed, &mutex);
    pthread_setcancelstate(cancel_state, NULL);
}

void runtime_wake_all(void)
{
    pthread_cond_broadcast(&changed);
}

void runtime_forget_waiters(void)
{
    pthread_cond_init(&changed, NULL);
}
