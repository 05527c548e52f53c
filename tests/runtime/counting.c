/* Retain, release and -dealloc, wherever the count is kept. */
#include "objects.h"

#include <string.h>

TEST(the_count_is_exact_past_the_isa_and_back)
{
    Class cls = make_counted_class();
    FOR_EACH_ISA_KIND(kind) {
        id object = make_object(cls, kind);
        for (size_t count = 2; count <= 1000; count++) {
            assert_ptr_equal(count % 2 ? objc_retain(object) : send_named(object, "retain"),
                             object);
            assert_int_equal(send_named(object, "retainCount"), count);
        }
        for (size_t count = 1000; count > 0; count--) {
            assert_int_equal(_objc_rootRetainCount(object), count);
            assert_int_equal(dealloc_count(), kind);
            if (count % 2)
                objc_release(object);
            else
                send_named(object, "release");
        }
        assert_int_equal(dealloc_count(), kind + 1);
    }
}

static void expect_isa_count(id object, unsigned extra_rc, bool has_sidetable_rc)
{
    zoneobjc_isa_t isa = zoneobjc_decode_isa(object);
    assert_int_equal(isa.extra_rc, extra_rc);
    assert_int_equal(isa.has_sidetable_rc, has_sidetable_rc);
}

TEST(half_of_an_overflowing_count_moves_and_comes_back)
{
    id object = objc_alloc(make_class(Nil, 0));
    for (int count = 1; count < 255; count++)
        objc_retain(object);
    expect_isa_count(object, 255, false);
    expect_isa_count(objc_retain(object), 128, true);
    for (int count = 0; count < 128; count++)
        objc_release(object);
    expect_isa_count(object, 0, true);
    objc_release(object);
    expect_isa_count(object, 127, false);
}

TEST(nil_and_classes_are_not_counted)
{
    id cls = (id)make_counted_class();
    assert_null(objc_retain(nil));
    objc_release(nil);
    assert_ptr_equal(objc_retain(cls), cls);
    for (int round = 0; round < 3; round++)
        objc_release(cls);
    assert_int_equal(send_named(cls, "retainCount"), UINTPTR_MAX);
    assert_int_equal(dealloc_count(), 0);
}

static void dealloc_that_retains(id self, SEL selector)
{
    note("dealloc");
    assert_true(_objc_rootIsDeallocating(self));
    assert_false(_objc_rootTryRetain(self));
    objc_retain(self);
    objc_release(self);
    objc_release(self);
    call_nsobject(self, selector);
}

TEST(a_deallocating_object_cannot_be_revived)
{
    Class cls = make_class(Nil, 0);
    add_method(cls, "dealloc", dealloc_that_retains);
    FOR_EACH_ISA_KIND(kind) {
        objc_release(make_object(cls, kind));
        expect_notes("dealloc ");
    }
}

TEST(an_address_that_is_used_again_starts_at_one)
{
    Class classes[] = {make_counted_class(), make_class(Nil, 24)};
    for (int round = 0; round < 3000; round++) {
        id object = make_object(classes[round % 2], round % ISA_KINDS);
        assert_int_equal(_objc_rootRetainCount(object), 1);
        for (int count = 0; count < 300; count++)
            objc_retain(object);
        object_dispose(object);
    }
    assert_int_equal(dealloc_count(), 0);
}

static void release_twice(void *object)
{
    objc_release(object);
    objc_release(object);
}

TEST(one_release_too_many_is_a_double_free)
{
    if (strcmp(zoneobjc_allocator_name(), "zone") != 0)
        skip_test("only the zone allocator promises this");
    expect_abort(release_twice, objc_alloc(make_class(Nil, 0)), "free");
}

TEST(store_strong_retains_the_new_and_releases_the_old)
{
    id object = objc_alloc(make_counted_class()), variable = nil;
    objc_storeStrong(&variable, object);
    objc_release(object);
    objc_storeStrong(&variable, object);
    assert_int_equal(_objc_rootRetainCount(variable), 1);
    objc_storeStrong(&variable, nil);
    assert_null(variable);
    assert_int_equal(dealloc_count(), 1);
}

static id shared_weak;

static void climb_and_descend(unsigned number, void *object)
{
    for (size_t round = 0; round < scaled(200); round++) {
        for (int count = 0; count < 300; count++)
            assert_ptr_equal(number % 2 ? objc_retain(object) : objc_loadWeakRetained(&shared_weak),
                             object);
        for (int count = 0; count < 300; count++)
            objc_release(object);
    }
}

TEST(threads_drive_one_count_past_the_isa_and_back)
{
    Class cls = make_counted_class();
    FOR_EACH_ISA_KIND(kind) {
        id object = make_object(cls, kind);
        objc_initWeak(&shared_weak, object);
        run_together(4, climb_and_descend, object);
        assert_int_equal(_objc_rootRetainCount(object), 1);
        assert_int_equal(dealloc_count(), kind);
        objc_release(object);
        assert_int_equal(dealloc_count(), kind + 1);
        assert_null(shared_weak);
    }
}

enum { SHARERS = 3, SHARED_OBJECTS = 3000 };
static id shared_objects[SHARED_OBJECTS];
static Class raw_class;

static void dealloc_after_every_sharer(id self, SEL selector)
{
    assert_memory_equal(self + 1, "\1\1\1", SHARERS);
    ((void (*)(id, SEL))class_getMethodImplementation(class_getSuperclass(object_getClass(self)),
                                                      selector))(self, selector);
}

static void write_and_release(unsigned number, void *unused)
{
    (void)unused;
    for (size_t index = 0; index < SHARED_OBJECTS; index++) {
        ((char *)(shared_objects[index] + 1))[number] = 1;
        if (number == 0 && index % 5 == 0)
            object_setClass(shared_objects[index], raw_class);
        objc_release(shared_objects[index]);
    }
}

static Class make_checking_class(Class superclass)
{
    Class cls = make_class(superclass, 0);
    add_method(cls, "dealloc", dealloc_after_every_sharer);
    send_named((id)cls, "self");
    return cls;
}

TEST(the_last_owner_sees_what_the_others_wrote)
{
    Class counted = make_counted_class(), cls = make_checking_class(counted);
    raw_class = make_checking_class(counted);
    zoneobjc_require_raw_isa(raw_class);
    for (size_t index = 0; index < SHARED_OBJECTS; index++)
        shared_objects[index] = objc_retain(objc_retain(make_object(cls, index % ISA_KINDS)));
    run_together(SHARERS, write_and_release, NULL);
    assert_int_equal(dealloc_count(), SHARED_OBJECTS);
}
