/* +initialize, on one thread and on several. */
#include "objects.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

static Class first, second;

static void note_class(Class self)
{
    note(class_getName(self));
}

TEST(it_runs_once_at_the_first_message_superclass_first)
{
    first = make_class(Nil, 0);
    second = make_class(first, 0);
    add_class_method(first, "initialize", note_class);
    id object = class_createInstance(second, 0);
    expect_notes("");
    send_named(object, "self");
    expect_notes("Made0 Made1 ");
    objc_alloc(second);
    objc_alloc(first);
    expect_notes("");
}

static void allocate_own_instance(Class self)
{
    id object = objc_alloc_init(self), weak;
    objc_initWeak(&weak, object);
    assert_ptr_equal(objc_loadWeakRetained(&weak), object);
    assert_int_equal(_objc_rootRetainCount(object), 2);
    objc_release(object);
    objc_release(object);
    assert_null(weak);
    note("done");
}

TEST(the_initializing_thread_may_use_the_class)
{
    first = make_class(Nil, 0);
    add_class_method(first, "initialize", allocate_own_instance);
    objc_alloc(first);
    expect_notes("done ");
}

/* Plain variables: ThreadSanitizer checks that the runtime orders them. */
static int first_runs, second_runs;

static void initialize_second(void)
{
    usleep(200);
    second_runs++;
}

static void initialize_first(Class self)
{
    if (self != first)
        return;
    send_named((id)second, "self");
    usleep(200);
    first_runs++;
}

static void use_first(unsigned number, void *round)
{
    if (number % 2)
        objc_release(objc_alloc(first));
    else
        send_named((id)first, "self");
    assert_int_equal(first_runs, *(int *)round);
    assert_int_equal(second_runs, *(int *)round);
}

static void use_either(unsigned number, void *round)
{
    send_named((id)(number % 2 ? first : second), "self");
    assert_int_equal(first_runs, *(int *)round);
}

static void race_to_initialize(bool second_is_subclass, void (*use)(unsigned, void *))
{
    for (int round = 1; round <= 30; round++) {
        first = make_class(Nil, 0);
        second = make_class(second_is_subclass ? first : Nil, 0);
        add_class_method(first, "initialize", initialize_first);
        add_class_method(second, "initialize", initialize_second);
        run_together(4, use, &round);
        assert_int_equal(second_runs, round);
    }
}

TEST(other_threads_wait_while_it_messages_another_class)
{
    race_to_initialize(false, use_first);
}

TEST(a_subclass_stays_closed_until_its_superclass_is_done)
{
    race_to_initialize(true, use_either);
}

static pthread_barrier_t both_inside;
static atomic_int runs;

static void message_the_other(Class self)
{
    pthread_barrier_wait(&both_inside);
    send_named((id)(self == first ? second : first), "self");
    runs++;
}

static void use_one(unsigned number, void *unused)
{
    (void)unused;
    send_named((id)(number ? first : second), "self");
}

TEST(two_that_message_each_other_do_not_deadlock)
{
    pthread_barrier_init(&both_inside, NULL, 2);
    first = make_class(Nil, 0);
    second = make_class(Nil, 0);
    add_class_method(first, "initialize", message_the_other);
    add_class_method(second, "initialize", message_the_other);
    run_together(2, use_one, NULL);
    assert_int_equal(runs, 2);
}
