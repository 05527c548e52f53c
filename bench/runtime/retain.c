/* One instance is retained and released, again and again. */
#include "classes.h"
#include "creation.h"
#include "harness.h"
#include "idle_thread.h"

static void *prepare(uint64_t seed)
{
    idle_thread_start_if_asked();
    return instance_create(class_table_create(seed).classes[0]);
}

static uint64_t run(void *object, uint64_t operations)
{
    for (uint64_t left = operations; left > 0; left--)
        objc_release(objc_retain(object));
    return operations;
}

static uint64_t finish(void *object)
{
    return _objc_rootRetainCount(object);
}

WORKLOAD(retain, .prepare = prepare, .run = run, .finish = finish)
