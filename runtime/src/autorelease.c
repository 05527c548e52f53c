/* Each thread has one stack, of objects and of the tokens that mark where its pools begin. */
#include "autorelease.h"

#include "class.h"
#include "fatal.h"
#include "send.h"

#include <pthread.h>
#include <stdlib.h>

/* A token is odd, unlike an object. It holds its own place in the stack and a serial number, so
 * that one which was popped already, or is another thread's, is told from a live one. */
enum { TOKEN_MARK = 1, TOKEN_PLACE_SHIFT = 1, TOKEN_SERIAL_SHIFT = 36 };
#define TOKEN_SERIAL_STEP ((uintptr_t)1 << TOKEN_SERIAL_SHIFT)

enum { FIRST_CAPACITY = 512, KEPT_CAPACITY = 1 << 18 };

/* The most code that can lie between a call's return and the return of a claim of its result: a
 * move and a call. */
#ifdef __x86_64__
enum { CLAIM_DISTANCE = 9 };
#else
enum { CLAIM_DISTANCE = 8 };
#endif

static THREAD_LOCAL struct {
    uintptr_t *slots;
    size_t depth;
    size_t capacity;
    uintptr_t serial;
    /* Where the function that autoreleased its result last returned to. */
    uintptr_t offered_at;
} stack;

static pthread_key_t exit_key;

static void set_capacity(size_t capacity)
{
    stack.slots = allocated_or_fatal(reallocarray(stack.slots, capacity, sizeof *stack.slots));
    stack.capacity = capacity;
}

static NEVER_INLINE uintptr_t push_slow(uintptr_t entry)
{
    if (!stack.slots)
        pthread_setspecific(exit_key, &stack);
    set_capacity(stack.capacity ? 2 * stack.capacity : FIRST_CAPACITY);
    return stack.slots[stack.depth++] = entry;
}

static ALWAYS_INLINE uintptr_t push(uintptr_t entry)
{
    size_t depth = stack.depth;
    if (slowpath(depth == stack.capacity))
        return push_slow(entry);
    stack.depth = depth + 1;
    return stack.slots[depth] = entry;
}

/* A release can autorelease more, which moves the stack. */
static ALWAYS_INLINE void drain_to(size_t depth)
{
    while (stack.depth > depth) {
        uintptr_t entry = stack.slots[--stack.depth];
        if (!(entry & TOKEN_MARK))
            objc_release((id)entry);
    }
}

/* If a later destructor autoreleases again, push_slow has this called again. */
static void drain_at_thread_exit(void *unused)
{
    (void)unused;
    drain_to(0);
    free(stack.slots);
    stack.slots = NULL;
    stack.capacity = 0;
}

void autorelease_start(void)
{
    if (pthread_key_create(&exit_key, drain_at_thread_exit) != 0)
        runtime_fatal("no pthread key is left for the autorelease pools");
}

void *objc_autoreleasePoolPush(void)
{
    stack.serial += TOKEN_SERIAL_STEP;
    /* The stack's address makes threads count from different numbers. */
    uintptr_t serial = stack.serial ^ ((uintptr_t)&stack >> 12 << TOKEN_SERIAL_SHIFT);
    return (void *)push(serial | stack.depth << TOKEN_PLACE_SHIFT | TOKEN_MARK);
}

void objc_autoreleasePoolPop(void *token)
{
    size_t place = ((uintptr_t)token % TOKEN_SERIAL_STEP) >> TOKEN_PLACE_SHIFT;
    if (slowpath(place >= stack.depth || stack.slots[place] != (uintptr_t)token))
        runtime_fatal("autorelease pool %p was popped already, or is not this thread's", token);
    drain_to(place);
    if (slowpath(stack.capacity > KEPT_CAPACITY && stack.depth < stack.capacity / 8))
        set_capacity(stack.depth * 4 > KEPT_CAPACITY ? stack.depth * 4 : KEPT_CAPACITY);
}

id _objc_rootAutorelease(id object)
{
    return (id)push((uintptr_t)object);
}

/* `return_address` is 0 unless the object is a function's result. */
static ALWAYS_INLINE id autorelease(id object, void *return_address)
{
    if (slowpath(!object))
        return nil;
    if (slowpath(!(class_flags(class_of(object)) & CLASS_DEFAULT_COUNTING)))
        return send_for_object(object, SELECTOR(autorelease));
    if (return_address)
        stack.offered_at = (uintptr_t)return_address;
    return (id)push((uintptr_t)object);
}

id objc_autorelease(id object)
{
    return autorelease(object, NULL);
}

id objc_retainAutorelease(id object)
{
    return objc_autorelease(objc_retain(object));
}

/* These two are tail-called, so they return to the caller of the function whose result it is. */

id objc_autoreleaseReturnValue(id object)
{
    return autorelease(object, __builtin_return_address(0));
}

id objc_retainAutoreleaseReturnValue(id object)
{
    return autorelease(objc_retain(object), __builtin_return_address(0));
}

/* Takes a result back out of the pool, if the claim comes straight after the call that put it
 * there. No other code can then be relying on the pool to keep it alive. */
static ALWAYS_INLINE bool claim(id object, void *return_address)
{
    uintptr_t distance = (uintptr_t)return_address - stack.offered_at;
    if (distance - 1 >= CLAIM_DISTANCE || !stack.depth ||
        stack.slots[stack.depth - 1] != (uintptr_t)object)
        return false;
    stack.offered_at = 0;
    stack.depth--;
    return true;
}

id objc_retainAutoreleasedReturnValue(id object)
{
    return claim(object, __builtin_return_address(0)) ? object : objc_retain(object);
}

id objc_unsafeClaimAutoreleasedReturnValue(id object)
{
    if (claim(object, __builtin_return_address(0)))
        objc_release(object);
    return object;
}
