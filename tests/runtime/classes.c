/* Building, finding, inspecting and disposing of classes. */
#include "objects.h"

#include <stdio.h>

static Class begin_class(Class superclass, const char *name)
{
    return objc_allocateClassPair(superclass ? superclass : objc_getClass("NSObject"), name, 0);
}

static ptrdiff_t offset_of(Class cls, const char *name)
{
    return ivar_getOffset(class_getInstanceVariable(cls, name));
}

static bool is_listed(Class cls)
{
    unsigned count;
    Class *classes = objc_copyClassList(&count);
    assert_int_equal(objc_getClassList(NULL, 0), count);
    assert_null(classes[count]);
    bool found = false;
    for (unsigned index = 0; index < count; index++)
        found |= classes[index] == cls;
    free(classes);
    return found;
}

TEST(nsobject_is_the_root)
{
    Class root = objc_getClass("NSObject"), meta = objc_getMetaClass("NSObject");
    assert_null(class_getSuperclass(root));
    assert_ptr_equal(class_getSuperclass(meta), root);
    assert_ptr_equal(object_getClass((id)meta), meta);
    assert_true(class_isMetaClass(meta) && !class_isMetaClass(root));
    assert_int_equal(class_getInstanceSize(root), 8);
    assert_string_equal(ivar_getTypeEncoding(class_getInstanceVariable(root, "isa")), "#");
    assert_true(class_conformsToProtocol(root, objc_getProtocol("NSObject")));
}

TEST(a_class_is_found_from_registration_to_disposal)
{
    Class cls = begin_class(Nil, "Thing");
    assert_null(objc_getClass("Thing"));
    assert_false(is_listed(cls));
    assert_null(begin_class(Nil, "Thing"));
    assert_null(begin_class(cls, "TooEarly"));
    objc_registerClassPair(cls);
    assert_ptr_equal(objc_getClass("Thing"), cls);
    assert_ptr_equal(objc_lookUpClass("Thing"), cls);
    assert_true(is_listed(cls));
    assert_string_equal(object_getClassName((id)cls), "Thing");

    id weak;
    objc_initWeak(&weak, (id)cls);
    objc_release(objc_alloc_init(cls));
    objc_disposeClassPair(cls);
    assert_null(weak);
    assert_null(objc_getClass("Thing"));
    assert_non_null(begin_class(Nil, "Thing"));
    assert_null(objc_getClass("NeverMentioned"));
    assert_null(objc_getClass(NULL));
}

static void dispose(void *cls)
{
    objc_disposeClassPair(cls);
}

static void require(void *name)
{
    objc_getRequiredClass(name);
}

TEST(misuse_of_a_class_aborts)
{
    Class parent = make_class(Nil, 0);
    make_class(parent, 0);
    expect_abort(dispose, parent, "Made0 still has the subclass Made1");
    expect_abort(dispose, objc_getClass("NSObject"), "not a class from objc_allocateClassPair");
    expect_abort(require, "Absent", "no class named Absent");
}

static intptr_t answer(void)
{
    return 42;
}

TEST(a_new_root_class_works_without_nsobject)
{
    Class root = objc_allocateClassPair(Nil, "Root", 24);
    add_method(root, "answer", answer);
    objc_registerClassPair(root);
    Class child = make_class(root, 0);
    id object = class_createInstance(child, 0);
    assert_int_equal(class_getInstanceSize(root), 8);
    assert_int_equal(send_named(object, "answer"), 42);
    assert_int_equal(send_named((id)child, "answer"), 42);
    assert_false(class_respondsToSelector(child, SELECTOR("retain")));
    assert_int_equal(((char *)object_getIndexedIvars((id)root))[23], 0);
    object_dispose(object);
    objc_disposeClassPair(child);
    objc_disposeClassPair(root);
}

TEST(ivars_are_aligned_in_order_with_no_tail_padding)
{
    Class parent = begin_class(Nil, "Parent");
    assert_true(class_addIvar(parent, "flag", 1, 0, "c"));
    objc_registerClassPair(parent);
    Class child = begin_class(parent, "Child");
    assert_true(class_addIvar(child, "byte", 1, 0, "c"));
    assert_true(class_addIvar(child, "word", 4, 2, "i"));
    assert_true(class_addIvar(child, "next", 8, 3, "@"));
    assert_true(class_addIvar(child, "vector", 16, 4, "?"));
    objc_registerClassPair(child);

    assert_int_equal(offset_of(child, "flag"), 8);
    assert_int_equal(offset_of(child, "byte"), 9);
    assert_int_equal(offset_of(child, "word"), 12);
    assert_int_equal(offset_of(child, "vector"), 32);
    assert_int_equal(class_getInstanceSize(child), 48);

    unsigned count;
    Ivar *ivars = class_copyIvarList(child, &count);
    assert_int_equal(count, 4);
    assert_string_equal(ivar_getName(ivars[2]), "next");
    id object = objc_alloc(child);
    object_setIvar(object, ivars[2], object);
    assert_ptr_equal(((id *)object)[2], object);
    assert_ptr_equal(object_getIvar(object, ivars[2]), object);
    assert_int_equal(_objc_rootRetainCount(object), 1);
    free(ivars);
}

TEST(an_ivar_is_refused_where_it_cannot_go)
{
    Class cls = begin_class(make_class(Nil, 1), "Thing");
    assert_true(class_addIvar(cls, "bytes", 1, 0, "c"));
    assert_false(class_addIvar(cls, "bytes", 1, 0, "c"));
    assert_true(class_addIvar(cls, NULL, 1, 0, "c") && class_addIvar(cls, "", 1, 0, "c"));
    assert_false(class_addIvar(Nil, "other", 1, 0, "c"));
    assert_false(class_addIvar(object_getClass((id)cls), "other", 1, 0, "c"));
    assert_false(class_addIvar(cls, "other", (size_t)UINT32_MAX + 1, 0, "?"));
    assert_false(class_addIvar(cls, "other", UINT32_MAX, 0, "?"));
    assert_false(class_addIvar(cls, "other", 1, 200, "c"));
    objc_registerClassPair(cls);
    assert_false(class_addIvar(cls, "other", 1, 0, "c"));
    assert_int_equal(class_getInstanceSize(cls), 16);
}

TEST(a_name_has_one_selector)
{
    enum { COUNT = 20000 };
    static SEL selectors[COUNT];
    char name[40];
    for (int index = 0; index < 2 * COUNT; index++) {
        snprintf(name, sizeof name, "selector%d:", index % COUNT);
        if (index < COUNT)
            selectors[index] = sel_registerName(name);
        assert_true(sel_isEqual(sel_getUid(name), selectors[index % COUNT]));
        assert_string_equal(sel_getName(selectors[index % COUNT]), name);
    }
    assert_null(sel_registerName(NULL));
}
