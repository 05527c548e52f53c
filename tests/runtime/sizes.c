/* The arithmetic of a new instance: its fast size against the slow one, and its isa. */
#include "instance_size.h"
#include "objects.h"

static const size_t extra_sizes[] = {0, 1, 7, 8, 9, 15, 16, 17, 100, 4096};

static size_t round_up(size_t size, size_t step)
{
    return (size + step - 1) / step * step;
}

static void expect_sizes(Class cls, size_t size, malloc_zone_t *zone)
{
    uint32_t flags = class_flags(cls);
    bool is_cached = size <= 8176;
    assert_int_equal(class_getInstanceSize(cls), round_up(size, 8));
    assert_int_equal(hasFastInstanceSize(flags, 0), is_cached);
    assert_int_equal(instanceSize(cls, flags, 0), round_up(size, is_cached ? 16 : 8));

    for (size_t index = 0; index < sizeof extra_sizes / sizeof *extra_sizes; index++) {
        volatile size_t unknown_to_the_compiler = extra_sizes[index];
        size_t extra = unknown_to_the_compiler;
        size_t needed = round_up(size, 8) + extra;
        size_t slow = needed < 16 ? 16 : needed;
        assert_int_equal(slowInstanceSize(cls, extra), slow);
        assert_int_equal(hasFastInstanceSize(flags, extra), is_cached);
        assert_int_equal(zoneobjc_requested_size(cls, extra),
                         is_cached ? round_up(slow, 16) : slow);

        id object = class_createInstanceFromZone(cls, extra, zone);
        assert_int_equal(malloc_size(object), malloc_good_size(slow));
        assert_ptr_equal(object_getIndexedIvars(object), (char *)object + round_up(size, 8));
        object_dispose(object);
    }
}

TEST(fast_and_slow_sizes_agree_for_every_class_size)
{
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    for (size_t size = sizeof(Class); size <= 9000; size++) {
        Class cls = make_class(Nil, size - sizeof(Class));
        expect_sizes(cls, size, zone);
        objc_disposeClassPair(cls);
    }
}

TEST(a_class_of_no_size_takes_the_slow_path)
{
    assert_int_equal(fastInstanceSizeField(0), 0);
}

TEST(too_many_extra_bytes_give_nil)
{
    static const size_t impossible[] = {SIZE_MAX, SIZE_MAX - 7, SIZE_MAX - 23, SIZE_MAX - 9000,
                                        PTRDIFF_MAX};
    Class classes[] = {make_class(Nil, 8), make_class(Nil, 8990)};
    for (size_t index = 0; index < 2 * sizeof impossible / sizeof *impossible; index++) {
        Class cls = classes[index % 2];
        size_t extra = impossible[index / 2];
        id object = class_createInstance(cls, 0);
        assert_fails_with(ENOMEM, class_createInstance(cls, extra));
        assert_fails_with(ENOMEM, class_createInstanceFromZone(cls, extra, malloc_default_zone()));
        assert_fails_with(ENOMEM, object_copy(object, extra));
        assert_int_equal(class_createInstances(cls, extra, &object, 1), 0);
        assert_int_equal(zoneobjc_requested_size(cls, extra), SIZE_MAX);
        object_dispose(object);
    }
}

/* No class can be put there under an emulator, whose host has fewer address bits. */
TEST(the_isa_holds_the_highest_address_that_linux_hands_out)
{
#ifdef __x86_64__
    Class highest = (Class)(((uintptr_t)1 << 47) - 8);
#else
    Class highest = (Class)(((uintptr_t)1 << 48) - 8);
#endif
    uintptr_t word = class_fresh_isa(highest, 0);
    zoneobjc_isa_t isa = zoneobjc_decode_isa((id) & (struct objc_object){(Class)word});
    assert_ptr_equal(isa.cls, highest);
    assert_true(isa.magic == 0x3b && isa.extra_rc == 1 && !isa.weakly_referenced);
    assert_ptr_equal(isa_class(word | ISA_NEEDS_DESTRUCTION | ISA_RC_MASK), highest);
}
