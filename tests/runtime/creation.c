/* The creators that bypass +alloc, the isa that they write, and changes of class. */
#include "objects.h"

#include <string.h>
#include <zonealloc.h>

static size_t live_blocks(malloc_zone_t *zone)
{
    zonealloc_statistics_t statistics;
    assert_true(zonealloc_statistics(zone, &statistics));
    return statistics.live_blocks;
}

static bool is_raw(id object)
{
    return zoneobjc_decode_isa(object).bits == (uintptr_t)object_getClass(object);
}

TEST(a_fresh_isa_has_the_documented_bits)
{
#ifdef __x86_64__
    const uintptr_t fresh = 0x011d800000000001;
#else
    const uintptr_t fresh = 0x013b000000000001;
#endif
    Class cls = make_class(Nil, 0);
    id object = class_createInstance(cls, 0);
    zoneobjc_isa_t isa = zoneobjc_decode_isa(object);
    assert_int_equal((uintptr_t)object->isa, fresh | (uintptr_t)cls);
    assert_ptr_equal(isa.cls, cls);
    assert_int_equal(isa.magic, 0x3b);
    assert_int_equal(isa.extra_rc, 1);
    assert_true(is_raw((id)cls));
    assert_null(object_dispose(object));
}

TEST(recycled_memory_is_zero)
{
    static const char zeroes[200];
    Class cls = make_class(Nil, 100);
    for (int round = 0; round < 3000; round++) {
        id object = class_createInstance(cls, 96);
        assert_memory_equal(object + 1, zeroes, sizeof zeroes);
        memset(object + 1, 0xff, sizeof zeroes);
        object_dispose(object);
    }
}

TEST(a_zone_gives_a_raw_isa_unless_the_extension_is_used)
{
    Class cls = make_class(Nil, 8);
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    id raw = class_createInstanceFromZone(cls, 0, zone);
    id packed = zoneobjc_create_nonpointer_in_zone(cls, 0, zone);
    id in_default_zone = class_createInstanceFromZone(cls, 0, malloc_default_zone());
    id without_zone = class_createInstanceFromZone(cls, 0, NULL);
    assert_true(is_raw(raw) && is_raw(in_default_zone));
    assert_false(is_raw(packed) || is_raw(without_zone));
    assert_ptr_equal(malloc_zone_from_ptr(raw), zone);
    assert_ptr_equal(malloc_zone_from_ptr(packed), zone);

    object_dispose(raw);
    objc_release(packed);
    objc_release(in_default_zone);
    objc_release(without_zone);
    assert_int_equal(live_blocks(zone), 0);
    assert_int_equal(malloc_size(in_default_zone), 0);
}

TEST(a_full_zone_gives_nil)
{
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    zonealloc_set_limit(zone, 0);
    assert_fails_with(ENOMEM, class_createInstanceFromZone(make_class(Nil, 8), 0, zone));
}

TEST(nil_arguments_give_nil)
{
    id object;
    assert_null(class_createInstance(Nil, 0));
    assert_null(class_createInstanceFromZone(Nil, 0, malloc_default_zone()));
    assert_int_equal(class_createInstances(Nil, 0, &object, 1), 0);
    assert_null(objc_constructInstance(Nil, &object));
    assert_null(objc_constructInstance(objc_getClass("NSObject"), NULL));
    assert_null(objc_destructInstance(nil));
    assert_null(object_dispose(nil));
    assert_null(object_copy(nil, 0));
    assert_null(object_getClass(nil));
    assert_null(object_setClass(nil, objc_getClass("NSObject")));
    assert_null(object_getIndexedIvars(nil));
    assert_int_equal(class_getInstanceSize(Nil), 0);
}

TEST(a_raw_isa_is_required_by_subclasses_too)
{
    Class parent = make_class(Nil, 0), earlier = make_class(parent, 0);
    zoneobjc_require_raw_isa(parent);
    Class later = make_class(parent, 0);
    Class by_name = objc_allocateClassPair(objc_getClass("NSObject"), "OS_object", 0);
    objc_registerClassPair(by_name);
    assert_true(is_raw(objc_alloc(parent)) && is_raw(objc_alloc(by_name)));
    assert_true(is_raw(objc_alloc(earlier)) && is_raw(objc_alloc(later)));
    assert_true(is_raw(make_object(later, NONPOINTER_IN_ZONE)));
    assert_false(is_raw(objc_alloc(make_class(Nil, 0))));
}

SCENARIO(every_isa_is_raw)
{
    id object = objc_alloc_init(make_counted_class());
    assert_true(is_raw(object) && is_raw(objc_alloc(objc_getClass("NSObject"))));
    assert_int_equal(_objc_rootRetainCount(objc_retain(object)), 2);
    objc_release(object);
    objc_release(object);
    assert_int_equal(dealloc_count(), 1);
}

TEST(the_environment_can_disable_the_nonpointer_isa)
{
    expect_success(run_scenario(every_isa_is_raw, "OBJC_DISABLE_NONPOINTER_ISA=YES"));
    assert_int_not_equal(run_scenario(every_isa_is_raw, "OBJC_DISABLE_NONPOINTER_ISA=NO").status,
                         0);
}

TEST(a_batch_is_zeroed_and_raw)
{
    static const char zeroes[40];
    Class cls = make_counted_class();
    id objects[300];
    for (size_t round = 1; round <= 2; round++) {
        assert_int_equal(class_createInstances(cls, 16, objects, 300), 300);
        for (size_t index = 0; index < 300; index++) {
            assert_ptr_equal(objects[index]->isa, cls);
            assert_memory_equal(objects[index] + 1, zeroes, sizeof zeroes);
            memset(objects[index] + 1, 1, sizeof zeroes);
            objc_release(objects[index]);
        }
        assert_int_equal(dealloc_count(), 300 * round);
    }
}

TEST(an_instance_can_live_in_the_callers_memory)
{
    Class cls = make_counted_class();
    _Alignas(16) char bytes[32] = {0};
    id object = objc_constructInstance(cls, bytes), weak;
    assert_ptr_equal(object, bytes);
    assert_false(is_raw(object));
    objc_initWeak(&weak, object);
    assert_ptr_equal(objc_destructInstance(object), bytes);
    assert_null(weak);
    assert_int_equal(dealloc_count(), 0);

    objc_release(objc_constructInstance(cls, calloc(1, 32)));
    objc_release(objc_alloc(cls));
    assert_int_equal(dealloc_count(), 2);
}

TEST(a_copy_has_the_bytes_and_a_count_of_its_own)
{
    Class cls = make_class(Nil, 8);
    id original = objc_retain(class_createInstance(cls, 16));
    memset(original + 1, 7, 24);
    id copy = object_copy(original, 16);
    assert_ptr_equal(copy->isa, cls);
    assert_memory_equal(copy + 1, original + 1, 24);
    assert_int_equal(_objc_rootRetainCount(copy), 1);

    malloc_zone_t *zone = malloc_create_zone(0, 0);
    char *larger = (char *)object_copyFromZone(original, 8 << 20, zone);
    assert_ptr_equal(malloc_zone_from_ptr(larger), zone);
    assert_memory_equal(larger + 8, original + 1, 24);
    for (size_t offset = 64; offset < 8 << 20; offset += 61)
        assert_int_equal(larger[offset], 0);
}

static void note_initialize(void)
{
    note("initialize");
}

TEST(a_change_of_class_keeps_the_count_and_flags)
{
    Class first = make_class(Nil, 24), second = make_counted_class();
    Class third = make_class(second, 0);
    add_class_method(third, "initialize", note_initialize);
    FOR_EACH_ISA_KIND(kind) {
        id object = objc_retain(make_object(first, kind)), weak;
        objc_initWeak(&weak, object);
        assert_ptr_equal(object_setClass(object, third), first);
        assert_ptr_equal(object_getClass(object), third);
        assert_int_equal(is_raw(object), kind == RAW_IN_ZONE);
        assert_int_equal(_objc_rootRetainCount(object), 2);
        objc_release(object);
        objc_release(object);
        assert_null(weak);
    }
    assert_int_equal(dealloc_count(), ISA_KINDS);
    expect_notes("initialize ");
}

TEST(a_change_to_a_raw_class_moves_the_count_aside)
{
    Class raw_class = make_counted_class();
    zoneobjc_require_raw_isa(raw_class);
    static const size_t counts[] = {1, 2, 255, 256, 1000};
    for (size_t index = 0; index < sizeof counts / sizeof *counts; index++) {
        id object = objc_alloc(make_class(Nil, 24)), weak;
        objc_initWeak(&weak, object);
        for (size_t count = 1; count < counts[index]; count++)
            objc_retain(object);
        object_setClass(object, raw_class);
        assert_true(is_raw(object));
        for (size_t count = counts[index]; count > 0; count--) {
            assert_int_equal(_objc_rootRetainCount(object), count);
            objc_release(object);
        }
        assert_null(weak);
        assert_int_equal(dealloc_count(), index + 1);
    }
}

TEST(zeroed_memory_given_a_class_becomes_an_object)
{
    id object = calloc(1, 32);
    assert_null(object_setClass(object, make_counted_class()));
    assert_int_equal(zoneobjc_decode_isa(object).extra_rc, 1);
    objc_release(object);
    assert_int_equal(dealloc_count(), 1);
}
