#include "personality.h"

#include <objc/image.h>
#include <stdatomic.h>
#include <stdint.h>

typedef int personality_t(int version, int actions, uint64_t exception_class,
                          struct _Unwind_Exception *exception, struct _Unwind_Context *context);

/* C's routine runs clean-ups, which is all that an image without the C++ library can have. */
extern __attribute__((visibility("default"))) personality_t __gcc_personality_v0;

/* Relaxed: it points at code, and an image's constructor comes before its functions are called. */
static _Atomic(personality_t *) best_personality = __gcc_personality_v0;

void personality_offer(void (*cxx_personality)(void))
{
    if (cxx_personality)
        atomic_store_explicit(&best_personality, (personality_t *)cxx_personality,
                              memory_order_relaxed);
}

int __objc_personality_v0(int version, int actions, uint64_t exception_class,
                          struct _Unwind_Exception *exception, struct _Unwind_Context *context)
{
    return atomic_load_explicit(&best_personality, memory_order_relaxed)(
        version, actions, exception_class, exception, context);
}
