#include "creation.h"

#include "harness.h"
#include "origin.h"

#include <objc/zoneobjc.h>
#include <pthread.h>
#include <string.h>

enum { TAKES_EXTRA_BYTES = 1 << 0, TAKES_ZONE = 1 << 1, GIVES_RAW_ISA = 1 << 2 };

typedef struct {
    const char *name;
    IMP function;
    unsigned traits;
} choice_t;

#define NAMED(function) #function, (IMP)(function)

/* The first of each list is the default. */
static const choice_t creators[] = {
    {NAMED(class_createInstance), TAKES_EXTRA_BYTES},
    {NAMED(class_createInstanceFromZone), TAKES_EXTRA_BYTES | TAKES_ZONE | GIVES_RAW_ISA},
    {NAMED(zoneobjc_create_nonpointer_in_zone), TAKES_EXTRA_BYTES | TAKES_ZONE},
    {NAMED(objc_alloc), 0},
    {NAMED(objc_alloc_init), 0},
    {NAMED(objc_opt_new), 0},
    {0},
};
static const choice_t destroyers[] = {
    {NAMED(object_dispose), 0},
    {NAMED(objc_release), 0},
    {0},
};

creation_t creation;
static unsigned creator_traits;

static const choice_t *choose(const char *parameter_name, const choice_t *choices)
{
    const char *name = text_parameter(parameter_name, choices->name);
    for (const choice_t *choice = choices; choice->name; choice++)
        if (strcmp(choice->name, name) == 0)
            return choice;
    fail(EXIT_CANNOT_RUN, "%s cannot be '%s'; try %s", parameter_name, name, choices->name);
}

static void read_parameters(void)
{
    const choice_t *creator = choose("create", creators);
    creator_traits = creator->traits;
    creation = (creation_t){
        .create = (creator_t *)creator->function,
        .destroy = (destroyer_t *)choose("destroy", destroyers)->function,
        .extra_bytes = creator_traits & TAKES_EXTRA_BYTES ? parameter("extra", 0) : 0,
        .zone = creator_traits & TAKES_ZONE ? malloc_create_zone(0, 0) : NULL,
    };
    if ((creator_traits & TAKES_ZONE) && !creation.zone)
        fail(EXIT_CANNOT_RUN, "cannot create a zone");
}

void creation_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_parameters);
}

void creation_prove(Class cls, bool class_requires_raw_isa)
{
    id object = instance_create(cls);
    if (!object)
        fail(EXIT_CANNOT_RUN, "cannot create an instance: %m");
    origin_prove(object, creation.zone);
    bool raw = class_requires_raw_isa || (creator_traits & GIVES_RAW_ISA);
    if (zoneobjc_decode_isa(object).nonpointer == raw)
        fail(EXIT_CANNOT_RUN, "instances do not get a %s isa", raw ? "raw" : "nonpointer");
    creation.destroy(object);
}
