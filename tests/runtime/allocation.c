/* +alloc, +new and -init: the shortcuts, and the overrides that switch them off. */
#include "objects.h"

#include <string.h>
#include <sys/resource.h>

static id noting_override(id self, SEL selector)
{
    note(sel_getName(selector));
    return call_nsobject(self, selector);
}

static void use_each_entry_point(Class cls)
{
    id (*const entry_points[])(Class) = {objc_alloc, objc_allocWithZone, objc_alloc_init,
                                         objc_opt_new};
    for (size_t index = 0; index < 4; index++) {
        id object = entry_points[index](cls);
        assert_ptr_equal(object_getClass(object), cls);
        objc_release(object);
        note("|");
        assert_null(entry_points[index](Nil));
    }
}

static const struct {
    const char *selector;
    bool is_class_method;
    const char *notes;
} overrides[] = {
    {"alloc", true, "alloc | | alloc | alloc | "},
    {"allocWithZone:", true,
     "allocWithZone: | allocWithZone: | allocWithZone: | allocWithZone: | "},
    {"new", true, "| | | new | "},
    {"init", false, "| | init | init | "},
    {"release", false, "release | release | release | release | "},
    {"dealloc", false, "dealloc | dealloc | dealloc | dealloc | "},
};

#define FOR_EACH_OVERRIDE(index)                                                                   \
    for (size_t index = 0; (index) < sizeof overrides / sizeof *overrides; (index)++)

static Class holder_of(Class cls, size_t override)
{
    return overrides[override].is_class_method ? object_getClass((id)cls) : cls;
}

TEST(an_inherited_override_is_honoured)
{
    FOR_EACH_OVERRIDE(index) {
        Class parent = make_class(Nil, 0);
        add_method(holder_of(parent, index), overrides[index].selector, noting_override);
        Class child = make_class(parent, 0);
        for (int round = 0; round < 2; round++) {
            use_each_entry_point(child);
            expect_notes(overrides[index].notes);
        }
    }
}

TEST(an_override_added_later_reaches_subclasses_and_no_others)
{
    FOR_EACH_OVERRIDE(index) {
        Class parent = make_class(Nil, 0), sibling = make_class(Nil, 0);
        Class grandchild = make_class(make_class(parent, 0), 0);
        use_each_entry_point(grandchild);
        expect_notes("| | | | ");
        add_method(holder_of(parent, index), overrides[index].selector, noting_override);
        use_each_entry_point(grandchild);
        expect_notes(overrides[index].notes);
        use_each_entry_point(sibling);
        expect_notes("| | | | ");
    }
}

static IMP original;

static id noting_swizzle(id self, SEL selector)
{
    note(sel_getName(selector));
    return ((id(*)(id, SEL))original)(self, selector);
}

TEST(swizzling_nsobject_reaches_every_class)
{
    Class cls = make_class(Nil, 0);
    FOR_EACH_OVERRIDE(index) {
        use_each_entry_point(cls);
        expect_notes("| | | | ");
        Method method = class_getInstanceMethod(holder_of(objc_getClass("NSObject"), index),
                                                SELECTOR(overrides[index].selector));
        original = method_setImplementation(method, (IMP)noting_swizzle);
        use_each_entry_point(cls);
        expect_notes(overrides[index].notes);
        method_setImplementation(method, original);
    }
}

TEST(alloc_with_zone_ignores_the_zone)
{
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    Class cls = make_class(Nil, 0);
    id object = AS(id(*)(Class, SEL, void *), objc_msgSend)(cls, SELECTOR("allocWithZone:"), zone);
    assert_ptr_not_equal(malloc_zone_from_ptr(object), zone);
    assert_true(zoneobjc_decode_isa(object).nonpointer);
    assert_ptr_equal(send_named(object, "zone"), malloc_default_zone());
    assert_ptr_equal(send_named(object, "init"), object);
    assert_ptr_equal(send_named((id)cls, "init"), cls);
}

/* A class too large for the address space that is left. */
static Class make_unallocatable_class(void)
{
    if (IS_EMULATED || HAS_SHADOW_MEMORY)
        skip_test("the address space cannot be limited here");
    Class cls = make_class(Nil, 0xf0000000);
    const struct rlimit limit = {1 << 30, 1 << 30};
    assert_int_equal(setrlimit(RLIMIT_DATA, &limit), 0);
    return cls;
}

static void allocate(void *cls)
{
    objc_alloc(cls);
}

TEST(a_failed_alloc_aborts_and_names_the_class)
{
    expect_abort(allocate, make_unallocatable_class(), "an object of class 'Made0' failed");
}

static id substitute;

static id give_substitute(Class cls)
{
    note(class_getName(cls));
    return substitute;
}

TEST(a_bad_alloc_handler_supplies_the_result)
{
    Class cls = make_unallocatable_class(), other = make_class(Nil, 0);
    add_method(other, "init", noting_override);
    substitute = objc_alloc(other);
    _objc_setBadAllocHandler(give_substitute);
    assert_ptr_equal(objc_alloc(cls), substitute);
    assert_ptr_equal(objc_alloc_init(cls), substitute);
    assert_null(class_createInstance(cls, 0));
    expect_notes("Made0 Made0 init ");
}
