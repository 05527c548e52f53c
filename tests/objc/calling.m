/* Every kind of argument and result, through a cache miss, a cache hit, super and nil. */
#import "objects.h"

#import <objc/NSObject.h>
#import <stdarg.h>
#import <stdio.h>

typedef struct {
    long values[5];
} large_t;

typedef struct {
    long low, high;
} pair_t;

typedef struct {
    double x, y;
} point_t;

typedef struct {
    float values[4];
} floats_t;

@interface Callee : NSObject
@end

@implementation Callee
/* Runs inside the first miss, and uses registers of every kind. */
+ (void)initialize
{
    char text[256];
    snprintf(text, sizeof text, "%f %f %f %f %f %f %f %f %Lf", .1, .2, .3, .4, .5, .6, .7, .8, .9L);
}
- (large_t)large:(long)seed
{
    return (large_t){{seed, 2, 3, 4, (long)self}};
}
- (pair_t)pair
{
    return (pair_t){1, 2};
}
- (point_t)point
{
    return (point_t){1, 2};
}
- (floats_t)floats
{
    return (floats_t){{1, 2, 3, 4}};
}
- (long double)precise
{
    return 1.5L;
}
- (_Complex long double)complex
{
    return 2.5L;
}
- (double)sumOfPairs:(int)count, ...
{
    va_list arguments;
    va_start(arguments, count);
    double sum = 0;
    for (int index = 0; index < count; index++) {
        long factor = va_arg(arguments, long);
        sum += (double)factor * va_arg(arguments, double);
    }
    va_end(arguments);
    return sum;
}
@end

@interface Relay : Callee
@end

@implementation Relay
- (large_t)large:(long)seed
{
    return [super large:seed + 1];
}
- (long double)precise
{
    return [super precise] + 1;
}
@end

TEST(arguments_survive_a_miss)
{
    Callee *callee = class_createInstance(objc_getClass("Callee"), 0);
    for (int round = 0; round < 2; round++) {
        double sum = [callee sumOfPairs:10, 1L, 1., 2L, 2., 3L, 3., 4L, 4., 5L, 5., 6L, 6., 7L, 7.,
                                        8L, 8., 9L, 9., 10L, 10.];
        assert_true(sum == 385);
    }
}

TEST(results_of_every_kind_come_back)
{
    Relay *relay = class_createInstance(objc_getClass("Relay"), 0);
    for (int round = 0; round < 2; round++) {
        large_t large = [relay large:6];
        assert_true(large.values[0] == 7 && large.values[4] == (long)relay);
        assert_true([relay pair].high == 2 && [relay point].y == 2);
        assert_true([relay floats].values[3] == 4);
        assert_true([relay precise] == 2.5L && [relay complex] == 2.5L);
    }
}

TEST(nil_gives_zero_of_every_kind)
{
    Callee *volatile nobody = nil;
    Callee *somebody = [Callee new];
    /* More rounds than the x87 stack has places, and the registers dirtied before each. */
    for (int round = 0; round < 10; round++) {
        assert_true([somebody large:1].values[4] && ![nobody large:1].values[4]);
        assert_true([somebody pair].high && ![nobody pair].high && ![nobody pair].low);
        assert_true([somebody point].y && ![nobody point].y && ![nobody point].x);
        assert_true([somebody floats].values[3] && ![nobody floats].values[3]);
        assert_true([nobody precise] == 0 && [nobody complex] == 0 && [somebody precise] == 1.5L);
        double sum = [nobody sumOfPairs:1, 2L, 3.];
        assert_true(sum == 0);
        assert_null([nobody self]);
    }
}

static void ask_for_large(void *receiver)
{
    [(Callee *)receiver large:1];
}

TEST(an_unknown_selector_is_named_in_a_struct_send)
{
    expect_abort(ask_for_large, [NSObject new], "-[NSObject large:]: unrecognized selector");
}
