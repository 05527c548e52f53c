/* The workloads of suite `lifecycle`: one source for every Objective-C runtime, without ARC.
 * Each takes `overrides=1` for a class with an -init and a -dealloc of its own, `raw_isa=1`,
 * `shared=1` for one long-lived object among all threads, and `idle_thread=1`. */
#include "harness.h"
#include "idle_thread.h"
#include "runtimes.h"

enum { BATCH = 1024, POOL_OBJECTS = 64 };

/* 48 bytes with its isa. */
@interface Item : NSObject {
  @public
    uint64_t value;
    uint64_t others[4];
}
- (uint64_t)value;
@end

@implementation Item
- (uint64_t)value
{
    return value;
}
@end

@interface OverridingItem : Item
@end

@implementation OverridingItem
- (id)init
{
    self = [super init];
    if (self)
        value = 1;
    return self;
}
- (void)dealloc
{
    escape(self);
    [super dealloc];
}
@end

typedef struct {
    Class cls;
    Item *subject; /* lives as long as the process */
    Item *companion;
    uint64_t checksum;
    Item *batch[BATCH];
} state_t;

static Class chosen_class;
static Item *shared_subject;

static Item *long_lived_item(void)
{
    /* With neighbours on both sides, two threads' items do not share a cache line. */
    Item *items[7];
    for (unsigned index = 0; index < 7; index++)
        items[index] = ALLOC_INIT(chosen_class);
    items[3]->value = 3;
    return items[3];
}

static void prepare_process(void)
{
    idle_thread_start_if_asked();
    chosen_class = parameter("overrides", 0) ? [OverridingItem class] : [Item class];
    class_prepare(chosen_class, parameter("raw_isa", 0));
    shared_subject = parameter("shared", 0) ? long_lived_item() : nil;
}

static void *prepare(uint64_t seed)
{
    (void)seed;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_process);
    state_t *state = scratch_memory(sizeof *state);
    state->cls = chosen_class;
    state->subject = shared_subject ? shared_subject : long_lived_item();
    state->companion = long_lived_item();
    return state;
}

/* A count that was left too high or too low changes the checksum. */
static uint64_t finish(void *shared)
{
    state_t *state = shared;
    return state->checksum * 31 + [state->subject retainCount] * 7 + [state->companion retainCount];
}

/* Returns what the item held, which is what -init left if the memory was zeroed. */
static inline uint64_t use(Item *item, uint64_t stamp)
{
    uint64_t old = item->value;
    item->value = stamp;
    escape(item);
    return old;
}

/* Each workload does `operations` steps, and returns the sum of what it read. */
#define LIFECYCLE_WORKLOAD(identifier, batch_size)                                                 \
    static uint64_t run_##identifier(void *state, uint64_t operations)                             \
    {                                                                                              \
        operations = (operations + (batch_size)-1) / (batch_size) * (batch_size);                  \
        ((state_t *)state)->checksum += identifier(state, operations) + operations;                \
        return operations;                                                                         \
    }                                                                                              \
    WORKLOAD(identifier, .prepare = prepare, .run = run_##identifier, .finish = finish)

static uint64_t alloc_release(state_t *state, uint64_t operations)
{
    Class cls = state->cls;
    uint64_t sum = 0;
    for (uint64_t left = operations; left > 0; left--) {
        Item *item = ALLOC_INIT(cls);
        sum += use(item, left);
        LET_GO(item);
    }
    return sum;
}
LIFECYCLE_WORKLOAD(alloc_release, 1)

static uint64_t alloc_batch(state_t *state, uint64_t operations)
{
    Class cls = state->cls;
    uint64_t sum = 0;
    for (uint64_t left = operations; left > 0; left -= BATCH) {
        for (unsigned index = 0; index < BATCH; index++) {
            state->batch[index] = ALLOC_INIT(cls);
            sum += use(state->batch[index], left);
        }
        for (unsigned index = 0; index < BATCH; index++) {
            sum += state->batch[index]->value;
            LET_GO(state->batch[index]);
        }
    }
    return sum;
}
LIFECYCLE_WORKLOAD(alloc_batch, BATCH)

static uint64_t alloc_autorelease(state_t *state, uint64_t operations)
{
    Class cls = state->cls;
    uint64_t sum = 0;
    for (uint64_t left = operations; left > 0; left -= POOL_OBJECTS) {
        @autoreleasepool {
            for (unsigned index = 0; index < POOL_OBJECTS; index++)
                sum += use(AUTORELEASED(ALLOC_INIT(cls)), left);
        }
    }
    return sum;
}
LIFECYCLE_WORKLOAD(alloc_autorelease, POOL_OBJECTS)

static uint64_t retain_release(state_t *state, uint64_t operations)
{
    Item *subject = state->subject;
    for (uint64_t left = operations; left > 0; left--) {
        /* Clang knows these calls, and would delete a pair with nothing between. */
        escape(RETAINED(subject));
        LET_GO(subject);
    }
    return 0;
}
LIFECYCLE_WORKLOAD(retain_release, 1)

static uint64_t message(state_t *state, uint64_t operations)
{
    Item *subject = state->subject;
    uint64_t sum = 0;
    for (uint64_t left = operations; left > 0; left--)
        sum += [subject value];
    return sum;
}
LIFECYCLE_WORKLOAD(message, 1)

#ifdef HAS_WEAK_REFERENCES

static uint64_t weak_load(state_t *state, uint64_t operations)
{
    id weak;
    objc_initWeak(&weak, state->subject);
    uint64_t sum = 0;
    for (uint64_t left = operations; left > 0; left--) {
        Item *item = objc_loadWeakRetained(&weak);
        sum += item->value;
        LET_GO(item);
    }
    objc_destroyWeak(&weak);
    return sum;
}
LIFECYCLE_WORKLOAD(weak_load, 1)

static uint64_t weak_life(state_t *state, uint64_t operations)
{
    Class cls = state->cls;
    uint64_t sum = 0;
    for (uint64_t left = operations; left > 0; left--) {
        Item *item = ALLOC_INIT(cls);
        id weak;
        sum += use(objc_initWeak(&weak, item), left);
        LET_GO(item);
        sum += objc_loadWeakRetained(&weak) != nil;
        objc_destroyWeak(&weak);
    }
    return sum;
}
LIFECYCLE_WORKLOAD(weak_life, 1)

static uint64_t association_get(state_t *state, uint64_t operations)
{
    Item *subject = state->subject;
    /* The state is the key, because threads may share the subject. */
    objc_setAssociatedObject(subject, state, state->companion, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    uint64_t sum = 0;
    for (uint64_t left = operations; left > 0; left -= POOL_OBJECTS) {
        /* Some runtimes autorelease the value. */
        @autoreleasepool {
            for (unsigned index = 0; index < POOL_OBJECTS; index++)
                sum += ((Item *)objc_getAssociatedObject(subject, state))->value;
        }
    }
    objc_setAssociatedObject(subject, state, nil, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    return sum;
}
LIFECYCLE_WORKLOAD(association_get, POOL_OBJECTS)

static uint64_t association_life(state_t *state, uint64_t operations)
{
    Class cls = state->cls;
    uint64_t sum = 0;
    for (uint64_t left = operations; left > 0; left--) {
        Item *item = ALLOC_INIT(cls);
        sum += use(item, left);
        objc_setAssociatedObject(item, state, state->companion, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        LET_GO(item);
    }
    return sum;
}
LIFECYCLE_WORKLOAD(association_life, 1)

#endif
