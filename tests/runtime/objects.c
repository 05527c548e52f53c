#include "objects.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

IMP untyped(IMP function)
{
    return function;
}

Class make_class(Class superclass, size_t ivar_bytes)
{
    static atomic_uint serial;
    char name[32];
    snprintf(name, sizeof name, "Made%u", serial++);
    Class cls =
        objc_allocateClassPair(superclass ? superclass : objc_getClass("NSObject"), name, 0);
    assert_non_null(cls);
    if (ivar_bytes)
        assert_true(class_addIvar(cls, "bytes", ivar_bytes, 0, "?"));
    objc_registerClassPair(cls);
    return cls;
}

id send_named(id receiver, const char *selector)
{
    return AS(id(*)(id, SEL), objc_msgSend)(receiver, SELECTOR(selector));
}

id call_nsobject(id receiver, SEL selector)
{
    struct objc_super super = {receiver, object_isClass(receiver) ? objc_getMetaClass("NSObject")
                                                                  : objc_getClass("NSObject")};
    return AS(id(*)(struct objc_super *, SEL), objc_msgSendSuper)(&super, selector);
}

/* Relaxed, so that counting adds no ordering for ThreadSanitizer to be satisfied by. */
static atomic_size_t deallocs;

static void counted_dealloc(id self, SEL selector)
{
    atomic_fetch_add_explicit(&deallocs, 1, memory_order_relaxed);
    call_nsobject(self, selector);
}

Class make_counted_class(void)
{
    Class cls = make_class(Nil, 24);
    add_method(cls, "dealloc", counted_dealloc);
    send_named((id)cls, "self");
    return cls;
}

size_t dealloc_count(void)
{
    return deallocs;
}

static malloc_zone_t *zone_for_objects;

static void create_zone_for_objects(void)
{
    zone_for_objects = malloc_create_zone(0, 0);
}

id make_object(Class cls, isa_kind_t kind)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_zone_for_objects);
    id object = kind == NONPOINTER ? class_createInstance(cls, 0)
                : kind == RAW_IN_ZONE
                    ? class_createInstanceFromZone(cls, 0, zone_for_objects)
                    : zoneobjc_create_nonpointer_in_zone(cls, 0, zone_for_objects);
    assert_non_null(object);
    return object;
}

void expect_abort(void (*body)(void *context), void *context, const char *text)
{
    outcome_t outcome = run_in_child(body, context);
    expect_text(outcome.errors, text);
    assert_true(WIFSIGNALED(outcome.status));
    assert_int_equal(WTERMSIG(outcome.status), SIGABRT);
}

enum { MOST_THREADS = 16 };

struct member {
    pthread_t thread;
    unsigned number;
    void (*body)(unsigned number, void *context);
    void *context;
    pthread_barrier_t *start;
};

static void *run_member(void *argument)
{
    struct member *member = argument;
    pthread_barrier_wait(member->start);
    member->body(member->number, member->context);
    return NULL;
}

void run_together(unsigned count, void (*body)(unsigned number, void *context), void *context)
{
    assert_in_range(count, 1, MOST_THREADS);
    struct member members[MOST_THREADS];
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, count);
    for (unsigned number = 0; number < count; number++) {
        struct member *member = &members[number];
        *member =
            (struct member){.number = number, .body = body, .context = context, .start = &start};
        assert_int_equal(pthread_create(&member->thread, NULL, run_member, member), 0);
    }
    for (unsigned number = 0; number < count; number++)
        pthread_join(members[number].thread, NULL);
    pthread_barrier_destroy(&start);
}

static char notes[1024];

void note(const char *word)
{
    size_t length = strlen(notes);
    snprintf(notes + length, sizeof notes - length, "%s ", word);
}

void expect_notes(const char *words)
{
    assert_string_equal(notes, words);
    notes[0] = '\0';
}
