/* The first and the last stage of an instance's life, each timed without the other: `create` makes
 * `operations` instances, and `destroy` destroys as many.
 *
 * One instance in every KEPT_EVERY is never destroyed. Those keep their pages in use, so that
 * neither stage pays the kernel for faulting memory in or for taking it back. */
#include "classes.h"
#include "creation.h"
#include "harness.h"

enum { KEPT_EVERY = 64 };

typedef struct {
    Class cls;
    id *objects;
    uint64_t count;
    uint64_t checksum;
} state_t;

static uint64_t create_all(void *shared, uint64_t count)
{
    state_t *state = shared;
    Class cls = state->cls;
    for (id *slot = state->objects, *end = slot + count; slot < end; slot++)
        *slot = instance_create(cls);
    return count;
}

static uint64_t destroy_all(void *shared, uint64_t count)
{
    state_t *state = shared;
    for (id *slot = state->objects, *end = slot + count; slot < end; slot++)
        creation.destroy(*slot);
    return count;
}

static void use_all(state_t *state)
{
    for (uint64_t index = 0; index < state->count; index++)
        state->checksum += instance_stamp(state->objects[index], ~index) + index;
}

static void *prepare_live(uint64_t seed)
{
    state_t *state = scratch_memory(sizeof *state);
    state->cls = class_table_create(seed).classes[0];
    state->count = parameter("operations", 1000000) / parameter("threads", 1);
    state->objects = scratch_memory(state->count * sizeof(id));
    for (uint64_t index = 0; index < state->count; index++) {
        if (index % KEPT_EVERY == 0)
            instance_create(state->cls);
        state->objects[index] = instance_create(state->cls);
    }
    use_all(state);
    return state;
}

static void *prepare_freed(uint64_t seed)
{
    state_t *state = prepare_live(seed);
    destroy_all(state, state->count);
    return state;
}

static uint64_t finish_freed(void *state)
{
    return ((state_t *)state)->checksum;
}

static uint64_t finish_live(void *state)
{
    use_all(state);
    return finish_freed(state);
}

WORKLOAD(create, .cold = true, .prepare = prepare_freed, .run = create_all, .finish = finish_live)
WORKLOAD(destroy, .cold = true, .prepare = prepare_live, .run = destroy_all, .finish = finish_freed)
