/* objc_msgSend and the method cache, from C. */
#include "objects.h"

#include <stdatomic.h>
#include <stdio.h>

static intptr_t one(void)
{
    return 1;
}

static intptr_t two(void)
{
    return 2;
}

static SEL echo(id self, SEL selector)
{
    (void)self;
    return selector;
}

static SEL numbered(size_t number)
{
    char name[32];
    snprintf(name, sizeof name, "method%zu", number);
    return SELECTOR(name);
}

static intptr_t send_selector(id receiver, SEL selector)
{
    return AS(intptr_t(*)(id, SEL), objc_msgSend)(receiver, selector);
}

TEST(a_growing_cache_keeps_every_method_apart)
{
    Class cls = make_class(Nil, 0);
    id object = objc_alloc(cls);
    for (size_t number = 0; number < 3000; number++)
        class_addMethod(cls, numbered(number), number % 3 ? (IMP)echo : (IMP)one, "");
    for (size_t step = 0; step < 9000; step++) {
        size_t number = step * 7 % 3000;
        SEL selector = numbered(number);
        assert_int_equal(send_selector(object, selector), number % 3 ? (intptr_t)selector : 1);
    }
    unsigned count;
    free(class_copyMethodList(cls, &count));
    assert_int_equal(count, 3000);
}

TEST(a_change_of_method_reaches_every_cache)
{
    Class parent = make_class(Nil, 0), middle = make_class(parent, 0);
    id object = objc_alloc(make_class(middle, 0));
    SEL value = SELECTOR("value");
    assert_false(class_respondsToSelector(object_getClass(object), value));
    add_method(parent, "value", one);
    assert_true(class_respondsToSelector(object_getClass(object), value));
    assert_int_equal(send_named(object, "value"), 1);

    assert_false(class_addMethod(parent, value, (IMP)two, ""));
    assert_ptr_equal(class_replaceMethod(parent, value, (IMP)two, ""), one);
    assert_int_equal(send_named(object, "value"), 2);
    assert_null(class_replaceMethod(middle, value, (IMP)one, "q16@0:8"));
    assert_int_equal(send_named(object, "value"), 1);

    Method method = class_getInstanceMethod(object_getClass(object), value);
    assert_ptr_equal(method_getName(method), value);
    assert_string_equal(method_getTypeEncoding(method), "q16@0:8");
    method_exchangeImplementations(method, class_getInstanceMethod(parent, value));
    assert_int_equal(send_named(object, "value"), 2);
    assert_ptr_equal(class_getMethodImplementation(parent, value), one);
}

TEST(a_method_added_to_the_root_reaches_class_objects)
{
    Class cls = make_class(Nil, 0);
    send_named((id)cls, "self");
    assert_false(class_respondsToSelector(object_getClass((id)cls), SELECTOR("value")));
    add_method(objc_getClass("NSObject"), "value", one);
    assert_int_equal(send_named((id)cls, "value"), 1);
    assert_ptr_equal(method_getImplementation(class_getClassMethod(cls, SELECTOR("value"))), one);
}

TEST(the_two_super_forms_start_at_different_classes)
{
    Class parent = make_class(Nil, 0), child = make_class(parent, 0);
    add_method(parent, "value", one);
    add_method(child, "value", two);
    struct objc_super super = {objc_alloc(child), child};
    typedef intptr_t super_send_t(struct objc_super *, SEL);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(AS(super_send_t *, objc_msgSendSuper)(&super, SELECTOR("value")), 2);
        assert_int_equal(AS(super_send_t *, objc_msgSendSuper2)(&super, SELECTOR("value")), 1);
        assert_ptr_equal(AS(super_send_t *, objc_msgSendSuper2)(&super, SELECTOR("self")),
                         super.receiver);
    }
}

static void send_unknown(void *receiver)
{
    send_named(receiver, "fly:");
}

static void call_unknown(void *receiver)
{
    IMP missing = class_getMethodImplementation(object_getClass(receiver), SELECTOR("fly:"));
    assert_ptr_equal(missing, _objc_msgForward);
    ((void (*)(id, SEL))missing)(receiver, SELECTOR("fly:"));
}

TEST(an_unknown_selector_aborts_with_both_names)
{
    Class cls = make_class(Nil, 0);
    id object = objc_alloc(cls);
    expect_abort(send_unknown, object, "-[Made0 fly:]: unrecognized selector sent to instance");
    expect_abort(send_unknown, cls, "+[Made0 fly:]: unrecognized selector sent to class");
    expect_abort(call_unknown, object, "-[Made0 fly:]");
    assert_false(class_respondsToSelector(cls, SELECTOR("fly:")));
    expect_abort(send_unknown, object, "-[Made0 fly:]");
}

static BOOL resolve(Class self, SEL resolver, SEL selector)
{
    note(sel_getName(selector));
    bool for_class = resolver == SELECTOR("resolveClassMethod:");
    return class_addMethod(for_class ? object_getClass((id)self) : self, selector,
                           for_class ? (IMP)two : (IMP)one, "");
}

TEST(a_resolver_can_add_the_method)
{
    Class cls = make_class(Nil, 0);
    add_class_method(cls, "resolveInstanceMethod:", resolve);
    add_class_method(cls, "resolveClassMethod:", resolve);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(send_named(objc_alloc(cls), "late"), 1);
        assert_int_equal(send_named((id)cls, "later"), 2);
    }
    expect_notes("late later ");
}

#ifdef __x86_64__
typedef double wide_t __attribute__((vector_size(32)));

__attribute__((target("avx"))) static void clear_upper_halves(void)
{
    __builtin_ia32_vzeroupper();
}

__attribute__((target("avx"))) static double last_lane(id self, SEL selector, wide_t vector)
{
    (void)self;
    (void)selector;
    return vector[3];
}

__attribute__((target("avx"))) static double send_wide(Class cls, SEL selector)
{
    return AS(double (*)(Class, SEL, wide_t), objc_msgSend)(cls, selector, (wide_t){1, 2, 3, 4});
}

TEST(a_cache_miss_keeps_wide_vector_arguments)
{
    if (!__builtin_cpu_supports("avx"))
        skip_test("no AVX");
    Class cls = make_class(Nil, 0);
    add_class_method(cls, "initialize", clear_upper_halves);
    add_class_method(cls, "lastLane:", last_lane);
    assert_true(send_wide(cls, SELECTOR("lastLane:")) == 4);
}
#endif

enum { RACED_METHODS = 600 };
static SEL raced[RACED_METHODS];

static void send_or_swizzle(unsigned number, void *object)
{
    Class parent = class_getSuperclass(object_getClass(object));
    for (size_t step = 0; step < scaled(40) * RACED_METHODS; step++) {
        size_t index = (step * (2 * number + 1)) % RACED_METHODS;
        if (number == 0 && index % 2) {
            class_replaceMethod(parent, raced[index], step % 7 < 3 ? (IMP)one : (IMP)two, "");
        } else if (index % 2) {
            assert_in_range(send_selector(object, raced[index]), 1, 2);
        } else {
            assert_int_equal(send_selector(object, raced[index]), (intptr_t)raced[index]);
        }
    }
}

TEST(sends_race_with_growth_and_swizzling)
{
    Class parent = make_class(Nil, 0);
    for (size_t index = 0; index < RACED_METHODS; index++) {
        raced[index] = numbered(index);
        class_addMethod(parent, raced[index], index % 2 ? (IMP)one : (IMP)echo, "");
    }
    for (int round = 0; round < 10; round++)
        run_together(4, send_or_swizzle, objc_alloc(make_class(parent, 0)));
}
