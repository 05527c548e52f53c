#include "initialize.h"

#include "fatal.h"
#include "method.h"
#include "runtime_lock.h"
#include "selector.h"
#include "shortcut.h"
#include "trace.h"

struct thread {
    Class awaited;
};

static THREAD_LOCAL struct thread this_thread;

/* Maps each class that is in +initialize to its thread, or to NULL if a fork left that behind. The
 * runtime lock guards this and every `awaited`. */
static struct table *runners;

static bool is_running(Class cls)
{
    return cls->data->initialize_state == INITIALIZE_RUNNING;
}

/* Whether the class's +initialize cannot end before this thread goes on. The walk ends, because a
 * wait that would close a circle is never begun. */
static bool depends_on_this_thread(Class cls)
{
    while (cls && is_running(cls)) {
        const struct thread *runner = table_get(runners, cls);
        if (!runner)
            runtime_fatal("+[%s initialize] was running in another thread when the process forked",
                          cls->data->name);
        if (runner == &this_thread)
            return true;
        cls = runner->awaited;
    }
    return false;
}

/* A class whose +initialize was called from within its superclass's stays closed to other threads
 * until that has returned too. */
static void finish_if_ready(Class cls)
{
    if (cls->data->initialize_state != INITIALIZE_RETURNED ||
        (cls->superclass && !(class_flags(cls->superclass) & CLASS_INITIALIZED)))
        return;
    shortcuts_refresh(cls);
    class_change_flags(cls->metaclass, 0, CLASS_INITIALIZED);
    class_change_flags(cls, 0, CLASS_INITIALIZED);
    FOR_EACH_SUBCLASS(subclass, cls)
        finish_if_ready(subclass);
}

/* Drops the runtime lock for the call. */
static void run(Class cls)
{
    cls->data->initialize_state = INITIALIZE_RUNNING;
    table_set(&runners, cls, &this_thread);
    IMP initialize = method_find_implementation(cls->metaclass, SELECTOR(initialize));
    runtime_unlock();

    TRACE_CLASS("+initialize", cls);
    if (initialize)
        ((void (*)(Class, SEL))initialize)(cls, SELECTOR(initialize));

    runtime_lock();
    table_unset(&runners, cls);
    cls->data->initialize_state = INITIALIZE_RETURNED;
    finish_if_ready(cls);
    runtime_wake_all();
}

void class_initialize_slow(Class cls)
{
    if (cls->superclass)
        class_initialize(cls->superclass);
    runtime_lock();
    if (cls->data->initialize_state == INITIALIZE_NOT_STARTED)
        run(cls);
    while (is_running(cls) && !depends_on_this_thread(cls)) {
        this_thread.awaited = cls;
        runtime_wait();
        this_thread.awaited = Nil;
    }
    runtime_unlock();
}

void initialize_forget_other_threads(void)
{
    TABLE_FOR_EACH(struct table_pair, runner, runners) {
        if (runner->value != &this_thread)
            runner->value = NULL;
    }
}
