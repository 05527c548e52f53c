/* The paths that promise to take no lock, run while another thread holds every lock there is. This
 * file is linked with the runtime's own objects, to reach those locks. */
#include "objects.h"

#include "runtime_lock.h"
#include "stripe.h"

static Class classes[2];
static SEL self_selector;

static void dealloc_without_lookup(id self)
{
    _objc_rootDealloc(self);
}

static void live_and_die(unsigned number, void *unused)
{
    (void)unused;
    void *pool = objc_autoreleasePoolPush();
    for (int round = 0; round < 1000; round++) {
        id object = objc_alloc_init(classes[number % 2]);
        assert_ptr_equal(AS(id(*)(id, SEL), objc_msgSend)(object, self_selector), object);
        objc_autorelease(objc_retain(object));
        objc_release(object);
        objc_release(make_object(classes[0], round % ISA_KINDS));
    }
    objc_autoreleasePoolPop(pool);
}

TEST(objects_with_no_weak_reference_live_and_die_without_a_lock)
{
    self_selector = SELECTOR("self");
    classes[0] = make_class(Nil, 8);
    classes[1] = make_class(Nil, 8);
    add_method(classes[1], "dealloc", dealloc_without_lookup);
    live_and_die(0, NULL);
    live_and_die(1, NULL);

    stripes_lock_all();
    runtime_lock();
    run_together(4, live_and_die, NULL);
    malloc_destroy_zone(malloc_create_zone(0, 0));
    runtime_unlock();
    stripes_unlock_all();
}
