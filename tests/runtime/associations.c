/* Associated objects. */
#include "objects.h"

static const char keys[100];

TEST(each_value_is_released_once_with_its_owner)
{
    Class counted = make_counted_class(), plain = make_class(Nil, 0);
    FOR_EACH_ISA_KIND(kind) {
        id owner = make_object(plain, kind), values[100];
        assert_null(objc_getAssociatedObject(owner, keys));
        for (size_t index = 0; index < 100; index++) {
            values[index] = objc_alloc(counted);
            objc_setAssociatedObject(owner, index ? keys + index : NULL, values[index],
                                     OBJC_ASSOCIATION_RETAIN_NONATOMIC);
            objc_release(values[index]);
        }
        for (size_t index = 0; index < 100; index++)
            assert_ptr_equal(objc_getAssociatedObject(owner, index ? keys + index : NULL),
                             values[index]);
        assert_int_equal(zoneobjc_decode_isa(owner).has_assoc, kind != RAW_IN_ZONE);
        assert_int_equal(dealloc_count(), 100 * kind);
        objc_release(owner);
        assert_int_equal(dealloc_count(), 100 * (kind + 1));
    }
}

static id copy_with_zone(id self)
{
    return objc_alloc(object_getClass(self));
}

TEST(the_policy_says_what_is_retained_copied_and_autoreleased)
{
    static const struct {
        objc_AssociationPolicy policy;
        bool copies;
        size_t count_while_got;
    } policies[] = {
        {OBJC_ASSOCIATION_ASSIGN, false, 1}, {OBJC_ASSOCIATION_RETAIN_NONATOMIC, false, 2},
        {OBJC_ASSOCIATION_RETAIN, false, 3}, {OBJC_ASSOCIATION_COPY_NONATOMIC, true, 1},
        {OBJC_ASSOCIATION_COPY, true, 2},
    };
    Class cls = make_counted_class();
    add_method(cls, "copyWithZone:", copy_with_zone);
    id owner = objc_alloc(cls), value = objc_alloc(cls);
    for (size_t index = 0; index < sizeof policies / sizeof *policies; index++) {
        void *pool = objc_autoreleasePoolPush();
        objc_setAssociatedObject(owner, keys, value, policies[index].policy);
        id got = objc_getAssociatedObject(owner, keys);
        assert_int_equal(got != value, policies[index].copies);
        assert_int_equal(_objc_rootRetainCount(got), policies[index].count_while_got);
        objc_autoreleasePoolPop(pool);
    }
    objc_setAssociatedObject(owner, keys, nil, OBJC_ASSOCIATION_ASSIGN);
    assert_null(objc_getAssociatedObject(owner, keys));
    assert_int_equal(dealloc_count(), 2);

    objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(owner);
    assert_null(objc_getAssociatedObject(owner, keys));
    assert_int_equal(_objc_rootRetainCount(value), 1);
}

static id dying_owner;
static Class counted_class;

static void give(id owner, Class cls)
{
    id value = objc_alloc(cls);
    objc_setAssociatedObject(owner, keys, value, OBJC_ASSOCIATION_RETAIN);
    objc_release(value);
}

static void dealloc_that_associates(id self, SEL selector)
{
    give(dying_owner, counted_class);
    call_nsobject(self, selector);
}

TEST(a_value_that_is_added_during_destruction_is_released_too)
{
    Class meddler = make_class(Nil, 0);
    add_method(meddler, "dealloc", dealloc_that_associates);
    counted_class = make_counted_class();
    FOR_EACH_ISA_KIND(kind) {
        dying_owner = make_object(make_class(Nil, 0), kind);
        give(dying_owner, meddler);
        objc_release(dying_owner);
        assert_int_equal(dealloc_count(), kind + 1);
    }
}

static void set_and_get(unsigned number, void *owner)
{
    for (size_t round = 0; round < scaled(20000); round++) {
        void *pool = objc_autoreleasePoolPush();
        if (number % 2)
            give(owner, counted_class);
        else
            assert_ptr_equal(object_getClass(objc_getAssociatedObject(owner, keys)), counted_class);
        objc_autoreleasePoolPop(pool);
    }
}

TEST(an_atomic_getter_races_with_setters)
{
    counted_class = make_counted_class();
    id owner = objc_alloc(make_class(Nil, 0));
    give(owner, counted_class);
    run_together(4, set_and_get, owner);
    objc_release(owner);
    assert_int_equal(dealloc_count(), 1 + 2 * scaled(20000));
}
