/* fork, while other threads are inside the runtime. */
#include "objects.h"

#include <objc/objc-sync.h>
#include <semaphore.h>
#include <stdatomic.h>

static Class counted_class;
static id shared_raw, shared_weak;
static atomic_bool is_finished;

static void use_every_lock(void *unused)
{
    (void)unused;
    Class cls = make_class(counted_class, 0);
    id value = objc_alloc_init(cls);
    objc_setAssociatedObject(shared_raw, NULL, value, OBJC_ASSOCIATION_RETAIN);
    objc_storeWeak(&shared_weak, objc_retain(shared_raw));
    objc_release(shared_raw);
    objc_release(objc_loadWeakRetained(&shared_weak));
    objc_setProperty_atomic(shared_raw, NULL, value, sizeof(Class));
    assert_int_equal(objc_sync_enter(value), OBJC_SYNC_SUCCESS);
    assert_int_equal(objc_sync_exit(value), OBJC_SYNC_SUCCESS);
    objc_release(value);
    assert_at_least(_objc_rootRetainCount(shared_raw), 1);
}

static void fork_or_work(unsigned number, void *unused)
{
    for (size_t round = 0; number == 0 && round < scaled(200); round++)
        expect_success(run_in_child(use_every_lock, NULL));
    if (number == 0)
        is_finished = true;
    while (!is_finished)
        use_every_lock(unused);
}

TEST(a_child_finds_every_lock_free)
{
    counted_class = make_counted_class();
    shared_raw = make_object(counted_class, RAW_IN_ZONE);
    run_together(3, fork_or_work, NULL);
}

static sem_t entered, may_return;

static void initialize_slowly(void)
{
    sem_post(&entered);
    sem_wait(&may_return);
}

static void message(void *cls)
{
    assert_ptr_equal(send_named(cls, "self"), cls);
}

static void initialize_or_fork(unsigned number, void *cls)
{
    if (number) {
        message(cls);
        return;
    }
    sem_wait(&entered);
    expect_success(run_in_child(message, make_class(Nil, 0)));
    expect_abort(message, cls, "+[Made0 initialize] was running in another thread");
    sem_post(&may_return);
}

TEST(a_class_left_half_initialized_by_a_fork_is_reported)
{
    sem_init(&entered, 0, 0);
    sem_init(&may_return, 0, 0);
    Class cls = make_class(Nil, 0);
    add_class_method(cls, "initialize", initialize_slowly);
    run_together(3, initialize_or_fork, cls);
}
