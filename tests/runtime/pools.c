/* Autorelease pools. */
#include "objects.h"

#include <pthread.h>

static Class counted_class;

static void dealloc_noting_name(id self, SEL selector)
{
    note(*(const char **)(self + 1));
    objc_autorelease(objc_alloc(counted_class));
    call_nsobject(self, selector);
}

static void autorelease_named(const char *name)
{
    Class cls = make_class(Nil, sizeof name);
    add_method(cls, "dealloc", dealloc_noting_name);
    id object = objc_alloc(cls);
    *(const char **)(object + 1) = name;
    assert_ptr_equal(send_named(object, "autorelease"), object);
}

TEST(a_pop_releases_newest_first_with_inner_pools_and_latecomers)
{
    counted_class = make_counted_class();
    void *outer = objc_autoreleasePoolPush();
    autorelease_named("a");
    void *middle = objc_autoreleasePoolPush();
    autorelease_named("b");
    objc_autoreleasePoolPush();
    autorelease_named("c");
    assert_null(objc_autorelease(nil));
    objc_autoreleasePoolPop(middle);
    expect_notes("c b ");
    assert_int_equal(dealloc_count(), 2);
    objc_autoreleasePoolPop(outer);
    expect_notes("a ");
}

TEST(a_pool_holds_any_number_of_objects)
{
    id kept = objc_alloc(make_counted_class());
    void *outer = objc_autoreleasePoolPush();
    objc_retainAutorelease(kept);
    for (int round = 0; round < 2; round++) {
        void *pool = objc_autoreleasePoolPush();
        for (size_t count = 0; count < 300000; count++)
            objc_retainAutorelease(kept);
        assert_int_equal(_objc_rootRetainCount(kept), 300002);
        objc_autoreleasePoolPop(pool);
    }
    objc_autoreleasePoolPop(outer);
    assert_int_equal(_objc_rootRetainCount(kept), 1);
}

static void pop(void *token)
{
    objc_autoreleasePoolPop(token);
}

TEST(a_stale_token_aborts)
{
    void *token = objc_autoreleasePoolPush();
    objc_autoreleasePoolPop(token);
    expect_abort(pop, token, "popped already");
    objc_autoreleasePoolPush();
    expect_abort(pop, token, "popped already");
}

static pthread_key_t later_key;

static void autorelease_counted(void *unused)
{
    (void)unused;
    objc_autorelease(objc_alloc(counted_class));
}

static void leave_objects_behind(unsigned number, void *unused)
{
    autorelease_counted(unused);
    if (number % 2)
        objc_autoreleasePoolPush();
    autorelease_counted(unused);
    pthread_setspecific(later_key, &later_key);
}

TEST(thread_exit_drains_everything)
{
    counted_class = make_counted_class();
    pthread_key_create(&later_key, autorelease_counted);
    run_together(4, leave_objects_behind, NULL);
    assert_int_equal(dealloc_count(), 4 * 3);
}

TEST(a_result_that_other_code_has_seen_stays_in_the_pool)
{
    void *pool = objc_autoreleasePoolPush();
    id object = objc_autoreleaseReturnValue(objc_alloc(make_counted_class()));
    assert_int_equal(_objc_rootRetainCount(object), 1);
    objc_release(objc_retainAutoreleasedReturnValue(object));
    objc_unsafeClaimAutoreleasedReturnValue(object);
    assert_int_equal(dealloc_count(), 0);
    objc_autoreleasePoolPop(pool);
    assert_int_equal(dealloc_count(), 1);
}
