/* Zeroing weak references. */
#include "objects.h"

#include <stdatomic.h>

static void expect_loads(id *variable, id object)
{
    id loaded = objc_loadWeakRetained(variable);
    assert_ptr_equal(loaded, object);
    objc_release(loaded);
}

TEST(every_variable_becomes_nil)
{
    static id variables[2000];
    Class classes[] = {make_counted_class(), make_class(Nil, 0)};
    static const size_t counts[] = {1, 2, 4, 2000};
    for (size_t round = 0; round < 8 * ISA_KINDS; round++) {
        size_t count = counts[round % 4];
        id object = make_object(classes[round / 4 % 2], round / 8);
        for (size_t index = 0; index < count; index++)
            assert_ptr_equal(objc_initWeak(&variables[index], object), object);
        expect_loads(&variables[count - 1], object);
        assert_int_equal(_objc_rootRetainCount(object), 1);
        objc_release(object);
        for (size_t index = 0; index < count; index++)
            assert_null(variables[index]);
    }
}

TEST(a_variable_that_has_moved_on_is_left_alone)
{
    Class cls = make_counted_class();
    FOR_EACH_ISA_KIND(kind) {
        id first = make_object(cls, kind), second = make_object(cls, kind);
        id stored = nil, destroyed, copied, moved, source;
        objc_storeWeak(&stored, first);
        objc_storeWeak(&stored, second);
        objc_storeWeak(&stored, second);
        objc_initWeak(&destroyed, first);
        objc_destroyWeak(&destroyed);
        objc_initWeak(&source, second);
        objc_copyWeak(&copied, &source);
        expect_loads(&source, second);
        objc_moveWeak(&moved, &source);
        assert_null(source);

        objc_release(first);
        assert_ptr_equal(destroyed, first);
        expect_loads(&stored, second);
        expect_loads(&copied, second);
        expect_loads(&moved, second);
        objc_release(second);
        assert_true(!stored && !copied && !moved);
    }
}

TEST(load_weak_autoreleases)
{
    id object = objc_alloc(make_counted_class()), weak;
    objc_initWeak(&weak, object);
    void *pool = objc_autoreleasePoolPush();
    assert_ptr_equal(objc_loadWeak(&weak), object);
    objc_release(object);
    assert_int_equal(dealloc_count(), 0);
    objc_autoreleasePoolPop(pool);
    assert_null(objc_loadWeak(&weak));
}

static id earlier, during;
static id (*store_in_dealloc)(id *, id);

static void dealloc_that_stores_itself(id self, SEL selector)
{
    assert_ptr_equal(earlier, self);
    assert_null(objc_loadWeakRetained(&earlier));
    assert_null(store_in_dealloc(&during, self));
    call_nsobject(self, selector);
}

static void release(void *object)
{
    objc_release(object);
}

TEST(an_object_cannot_store_itself_weakly_in_dealloc)
{
    Class cls = make_class(Nil, 0);
    add_method(cls, "dealloc", dealloc_that_stores_itself);
    FOR_EACH_ISA_KIND(kind) {
        id object = make_object(cls, kind);
        objc_initWeak(&earlier, object);
        store_in_dealloc = objc_storeWeak;
        expect_abort(release, object, "cannot form a weak reference");
        store_in_dealloc = objc_initWeak;
        expect_abort(release, object, "of class Made0");
        store_in_dealloc = kind == RAW_IN_ZONE ? objc_initWeakOrNil : objc_storeWeakOrNil;
        objc_release(object);
        assert_true(!earlier && !during);
    }
}

static BOOL refuse(void)
{
    return NO;
}

static id noting_retain(id self, SEL selector)
{
    note("retain");
    return call_nsobject(self, selector);
}

TEST(a_class_that_does_its_own_counting_is_asked)
{
    FOR_EACH_ISA_KIND(kind) {
        Class cls = make_counted_class();
        add_method(cls, "retain", noting_retain);
        id object = make_object(cls, kind), weak, refused;
        objc_initWeak(&weak, object);
        expect_loads(&weak, object);
        objc_release(objc_retain(object));
        expect_notes("retain ");

        add_method(cls, "retainWeakReference", refuse);
        expect_loads(&weak, nil);
        add_method(cls, "allowsWeakReference", refuse);
        assert_null(objc_initWeakOrNil(&refused, object));
        objc_release(object);
        assert_null(weak);
    }
}

static id contested[2];

static void store_load_and_release(unsigned number, void *classes)
{
    for (size_t round = 0; round < scaled(60000); round++) {
        id *variable = &contested[round / 7 % 2];
        if (number < 2) {
            id object = make_object(((Class *)classes)[round % 2], round % ISA_KINDS);
            ((size_t *)object)[1] = 1;
            objc_storeWeak(variable, object);
            objc_release(object);
            continue;
        }
        id local;
        objc_copyWeak(&local, variable);
        id object = objc_loadWeakRetained(&local);
        if (object)
            assert_true(((size_t *)object)[1] == 1 && !_objc_rootIsDeallocating(object));
        objc_release(object);
        objc_destroyWeak(&local);
    }
}

TEST(loads_race_with_stores_and_last_releases)
{
    Class classes[] = {make_counted_class(), make_class(Nil, 24)};
    run_together(4, store_load_and_release, classes);
    assert_int_equal(dealloc_count(), scaled(60000));
    assert_true(!contested[0] && !contested[1]);
}
