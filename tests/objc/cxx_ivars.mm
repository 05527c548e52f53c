/* C++ ivars, and C++ exceptions that pass through methods. Compiled without ARC. */
#import <string>
#import <vector>

#import "objects.h"

#import <objc/NSObject.h>

template <char letter> struct Witness {
    Witness()
    {
        note(std::string({'+', letter}).c_str());
    }
    ~Witness()
    {
        note(std::string({'-', letter}).c_str());
    }
};

@interface First : NSObject {
    Witness<'1'> first;
}
@end
@implementation First
@end

@interface Plain : First
@end
@implementation Plain
@end

@interface Second : Plain {
    Witness<'2'> second;
}
@end
@implementation Second
@end

@interface Third : Second {
    Witness<'3'> third;
}
@property std::vector<int> numbers;
@end
@implementation Third
- (void)throwFrom:(int)depth
{
    Witness<'f'> frame;
    if (!depth)
        throw 7;
    [self throwFrom:depth - 1];
}
@end

TEST(constructors_run_root_first_and_destructors_leaf_first)
{
    Third *third = [[Third alloc] init];
    third.numbers = {1, 2, 3};
    assert_int_equal(third.numbers.at(2), 3);
    [third release];
    expect_notes("+1 +2 +3 -3 -2 -1 ");

    id objects[2];
    assert_int_equal(class_createInstances([Plain class], 0, objects, 2), 2);
    object_dispose(objects[0]);
    expect_notes("+1 +1 -1 ");

    object_dispose(object_copy(objects[1], 0));
    expect_notes("-1 ");
    object_dispose(make_object(make_class([Second class], 0), RAW_IN_ZONE));
    expect_notes("+1 +2 -2 -1 ");
}

TEST(a_change_of_class_refreshes_the_destructor_flag)
{
    id object = class_createInstance([NSObject class], 8);
    object_setClass(object, [First class]);
    assert_true(zoneobjc_decode_isa(object).has_cxx_dtor);
    [object release];
    expect_notes("-1 ");
}

static IMP real_constructor;
static unsigned constructions;
static id weak_to_unfinished;

static id fail_every_other_time(id self, SEL selector)
{
    if (constructions++ % 2)
        return reinterpret_cast<id (*)(id, SEL)>(real_constructor)(self, selector);
    objc_storeWeak(&weak_to_unfinished, self);
    return nil;
}

static void make_second_fail()
{
    real_constructor = class_replaceMethod([Second class], SELECTOR(".cxx_construct"),
                                           reinterpret_cast<IMP>(fail_every_other_time), "");
}

static id note_and_substitute(Class cls)
{
    note(class_getName(cls));
    return [NSObject class];
}

TEST(a_failed_constructor_undoes_only_its_superclasses)
{
    make_second_fail();
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    assert_null(class_createInstanceFromZone([Third class], 0, zone));
    expect_notes("+1 -1 ");
    assert_null(weak_to_unfinished);
    malloc_statistics_t statistics;
    malloc_zone_statistics(zone, &statistics);
    assert_int_equal(statistics.blocks_in_use, 0);

    constructions = 0;
    _objc_setBadAllocHandler(note_and_substitute);
    assert_ptr_equal([Third alloc], [NSObject class]);
    expect_notes("+1 -1 Second ");

    constructions = 0;
    alignas(16) char bytes[64] = {};
    assert_null(objc_constructInstance([Third class], bytes));
    expect_notes("+1 -1 ");
}

TEST(a_batch_closes_up_over_failures)
{
    make_second_fail();
    id objects[5];
    assert_int_equal(class_createInstances([Second class], 0, objects, 5), 2);
    assert_true([objects[0] class] == [Second class] && [objects[1] class] == [Second class]);
    expect_notes("+1 -1 +1 +2 +1 -1 +1 +2 +1 -1 ");
}

TEST(a_cxx_exception_unwinds_through_methods)
{
    Third *third = [Third new];
    try {
        [third throwFrom:1];
    } catch (int) {
        note("caught");
    }
    expect_notes("+1 +2 +3 +f +f -f -f caught ");
}
