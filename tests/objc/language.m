/* Compiled classes, categories, protocols and properties, without ARC. */
#import "objects.h"

#import <objc/NSObject.h>
#import <objc/objc-sync.h>
#import <string.h>

@protocol Named <NSObject>
- (const char *)name;
@optional
+ (int)rank;
@end

@protocol Pet <Named>
@end

@protocol Loud
@end

typedef struct {
    long first, second, third, fourth;
} range_t;

@interface Animal : NSObject <Pet> {
  @public
    char initial;
    double weight;
}
@property(retain) id friend;
@property(copy) id label;
@property(nonatomic, retain) id toy;
@property(nonatomic, copy) id collar;
@property range_t range;
@property(class, readonly) int population;
@end

@interface Dog : Animal
@end

@interface Dog (Barking) <Loud>
@property(readonly) int volume;
@end

static char load_order[64];
static int initialize_count;

static void loaded(const char *word)
{
    strncat(load_order, word, sizeof load_order - strlen(load_order) - 1);
}

/* Written in the wrong order, which the runtime has to put right. */
@implementation Dog (Barking)
+ (void)load
{
    loaded("category ");
}
- (int)volume
{
    return 11;
}
- (NSUInteger)hash
{
    return 2;
}
@end

@implementation Dog
+ (void)load
{
    loaded("dog ");
}
+ (instancetype)alloc
{
    note("alloc");
    return [super alloc];
}
- (NSUInteger)hash
{
    return 1;
}
- (const char *)name
{
    note([super name]);
    return "dog";
}
@end

@implementation Animal
+ (void)load
{
    loaded("animal ");
}
+ (void)initialize
{
    initialize_count++;
}
+ (int)population
{
    return 7;
}
- (const char *)name
{
    return "animal";
}
- (id)copyWithZone:(NSZone *)zone
{
    (void)zone;
    return [Animal new];
}
- (void)dealloc
{
    note("dealloc");
    [super dealloc];
}
@end

@implementation NSObject (Everyone)
- (int)answer
{
    return 42;
}
@end

__attribute__((constructor)) static void after_every_load(void)
{
    loaded("constructor ");
}

TEST(load_comes_superclass_first_and_before_constructors)
{
    assert_string_equal(load_order, "animal dog category constructor ");
    assert_int_equal(initialize_count, 0);
}

TEST(overrides_super_and_categories_work)
{
    Dog *dog = [[Dog alloc] init];
    assert_int_equal(initialize_count, 2);
    assert_string_equal([dog name], "dog");
    assert_int_equal([dog volume], 11);
    assert_int_equal([dog hash], 2);
    assert_int_equal([dog answer], 42);
    assert_int_equal([(id)[Dog class] answer], 42);
    assert_int_equal(Dog.population, 7);
    [dog release];
    [[Dog new] release];
    expect_notes("alloc animal dealloc alloc dealloc ");
}

TEST(nsobject_answers_for_instances_and_classes)
{
    Animal *animal = [Animal new];
    assert_ptr_equal([animal class], objc_getClass("Animal"));
    assert_ptr_equal([animal superclass], [NSObject class]);
    assert_ptr_equal([Dog superclass], [Animal class]);
    assert_true([animal isKindOfClass:[NSObject class]] && ![animal isKindOfClass:[Dog class]]);
    assert_true([animal isMemberOfClass:[Animal class]]);
    assert_false([animal isMemberOfClass:[NSObject class]]);
    assert_true([Dog isSubclassOfClass:[Animal class]] && ![Animal isSubclassOfClass:[Dog class]]);
    assert_true([Dog isKindOfClass:[NSObject class]] && ![Dog isKindOfClass:[Dog class]]);
    assert_true([animal respondsToSelector:@selector(name)]);
    assert_false([animal respondsToSelector:@selector(volume)]);
    assert_true([Dog respondsToSelector:@selector(population)]);
    assert_true([Dog instancesRespondToSelector:@selector(volume)]);
    assert_ptr_equal([animal methodForSelector:@selector(name)],
                     [Animal instanceMethodForSelector:@selector(name)]);
    assert_true([animal isEqual:[animal self]] && ![animal isProxy]);
    assert_int_equal([animal hash], animal);
    [animal performSelector:@selector(setToy:) withObject:animal];
    assert_ptr_equal([animal performSelector:@selector(toy)], animal);
    assert_true(@selector(name) == sel_registerName("name"));
}

TEST(protocols_are_adopted_and_inherited)
{
    assert_ptr_equal(@protocol(Pet), objc_getProtocol("Pet"));
    assert_string_equal(protocol_getName([[@protocol(Pet) retain] autorelease]), "Pet");
    assert_true([Dog conformsToProtocol:@protocol(Named)]);
    assert_true([[Dog new] conformsToProtocol:@protocol(Loud)]);
    assert_false([Animal conformsToProtocol:@protocol(Loud)]);
    assert_false(class_conformsToProtocol([Dog class], @protocol(Pet)));
    assert_true(protocol_conformsToProtocol(@protocol(Pet), @protocol(NSObject)));
    assert_false(protocol_conformsToProtocol(@protocol(Named), @protocol(Pet)));
    assert_true(class_addProtocol([Animal class], @protocol(Loud)));
    assert_false(class_addProtocol([Animal class], @protocol(Named)));

    unsigned count;
    Protocol **protocols = class_copyProtocolList([Animal class], &count);
    assert_int_equal(count, 2);
    assert_true(protocol_isEqual(protocols[0], @protocol(Pet)));
    assert_ptr_equal(protocol_copyProtocolList(protocols[0], NULL)[0], @protocol(Named));
    assert_string_equal(protocol_getMethodDescription(protocols[0], @selector(rank), NO, NO).types,
                        "i16@0:8");
    assert_true(!protocol_getMethodDescription(protocols[0], @selector(rank), YES, NO).name);
    assert_true(protocol_copyMethodDescriptionList(@protocol(Named), YES, YES, &count)->name ==
                @selector(name));
    assert_int_equal(count, 1);
}

TEST(ivars_and_properties_can_be_inspected)
{
    Animal *animal = [Animal alloc];
    Ivar weight = class_getInstanceVariable([Dog class], "weight");
    assert_int_equal(ivar_getOffset(weight), (char *)&animal->weight - (char *)animal);
    assert_string_equal(ivar_getTypeEncoding(weight), "d");

    unsigned count;
    assert_null(class_copyIvarList([Dog class], &count));
    assert_string_equal(property_getName(class_copyPropertyList([Dog class], &count)[0]), "volume");
    objc_property_t label = class_getProperty([Dog class], "label");
    assert_string_equal(property_getAttributes(label), "T@,C,V_label");
    assert_string_equal(property_copyAttributeValue(label, "V"), "_label");
    assert_string_equal(property_copyAttributeValue(label, "C"), "");
    assert_null(property_copyAttributeValue(label, "N"));
    assert_non_null(class_getProperty(objc_getMetaClass("Dog"), "population"));
    assert_null(class_getProperty([Animal class], "volume"));
}

TEST(synthesized_accessors_retain_and_copy)
{
    Animal *owner = [Animal new], *value = [Animal new];
    @autoreleasepool {
        owner.friend = owner.toy = value;
        assert_int_equal([value retainCount], 3);
        owner.label = value;
        owner.collar = value;
        assert_true(owner.label && owner.label != value && owner.collar && owner.collar != value);
        assert_ptr_equal(owner.friend, value);
        owner.friend = owner.toy = owner.label = owner.collar = nil;
        expect_notes("dealloc ");
    }
    expect_notes("dealloc ");
    assert_int_equal([value retainCount], 1);
}

static void use_atomic_struct(unsigned number, void *context)
{
    Animal *animal = context;
    for (long round = 0; round < (long)scaled(50000); round++) {
        range_t seen = animal.range;
        assert_int_equal(seen.first, seen.fourth);
        animal.range = (range_t){round + number, 0, 0, round + number};
    }
}

TEST(an_atomic_struct_is_never_torn)
{
    run_together(3, use_atomic_struct, [Animal new]);
}

static void add_weight(unsigned number, void *context)
{
    Animal *animal = context;
    for (size_t round = 0; round < scaled(20000); round++) {
        @synchronized(animal) {
            double weight = animal->weight;
            @synchronized(number % 2 ? animal : nil) {
                animal->weight = weight + 1;
            }
        }
    }
}

TEST(synchronized_is_exclusive_and_recursive)
{
    Animal *animal = [Animal new];
    run_together(4, add_weight, animal);
    assert_int_equal(animal->weight, 4 * scaled(20000));
    assert_int_equal(objc_sync_exit(animal), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
}
