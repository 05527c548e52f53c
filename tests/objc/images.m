/* Classes across an executable, a shared library and a plug-in. Compiled with ARC. */
#import "base.h"
#import "objects.h"

#import <dlfcn.h>
#import <string.h>

typedef float vector_t __attribute__((vector_size(16)));

@interface Derived : Base {
  @public
    char letter;
    struct {
        short small;
        double large;
    } record;
    vector_t vector;
    id strong;
    __weak id weak;
    char last;
}
@end

@implementation Derived
+ (void)load
{
    load_letters[strlen(load_letters)] = 'd';
}
@end

@interface Leaf : Derived {
  @public
    char tail;
    int number;
}
@end

@implementation Leaf
@end

@interface Early : NSObject
@property int number;
@end

@implementation Early
@end

static int early_number;

void call_from_library(void)
{
    Early *early = [[Early alloc] init];
    early.number = 3;
    early_number = early.number;
}

TEST(a_library_can_message_an_image_that_is_not_loaded_yet)
{
    assert_int_equal(early_number, 3);
}

TEST(ivars_slide_past_a_superclass_that_has_grown)
{
    static const struct {
        const char *name;
        size_t size, alignment;
    } ivars[] = {{"added", 37, 1},   {"letter", 1, 1}, {"record", 16, 8},
                 {"vector", 16, 16}, {"strong", 8, 8}, {"weak", 8, 8},
                 {"last", 1, 1},     {"tail", 1, 1},   {"number", 4, 4}};
    size_t end = 0;
    for (size_t index = 0; index < sizeof ivars / sizeof *ivars; index++) {
        size_t offset = ivar_getOffset(class_getInstanceVariable([Leaf class], ivars[index].name));
        assert_at_least(offset, end);
        assert_int_equal(offset % ivars[index].alignment, 0);
        end = offset + ivars[index].size;
    }
    assert_at_least(class_getInstanceSize([Leaf class]), end);

    Leaf *leaf = [Leaf new];
    leaf->letter = 'x';
    leaf->vector = (vector_t){1, 2, 3, 4};
    [leaf scribble];
    assert_true(leaf->letter == 'x' && leaf->vector[3] == 4 && leaf->record.small == 0);
}

TEST(arc_layouts_slide_with_their_ivars)
{
    Leaf *copy;
    @autoreleasepool {
        Leaf *leaf = [Leaf new];
        [leaf scribble];
        leaf->weak = leaf->strong = [NSObject new];
        copy = object_copy(leaf, 0);
    }
    assert_true(copy->weak && copy->weak == copy->strong);
    copy->strong = nil;
    assert_true(copy->weak == nil);
}

TEST(images_share_protocols_and_load_in_order)
{
    assert_true([Base sharedProtocol] == @protocol(Shared));
    assert_string_equal(load_letters, "bd");
}

TEST(a_plugin_adds_classes_and_changes_warm_ones_and_outlives_dlclose)
{
    Leaf *leaf = [[Leaf alloc] init];
    assert_string_equal([leaf origin], "base");
    assert_true(objc_getClass("Plugin") == Nil);

    void *plugin = dlopen(PLUGIN_PATH, RTLD_NOW);
    assert_non_null(plugin);
    assert_int_equal(dlclose(plugin), 0);

    assert_string_equal([leaf origin], "plugin");
    assert_string_equal([[[Leaf alloc] init] origin], "plugin");
    assert_string_equal(load_letters, "bdpz");
    id object = [objc_getClass("Plugin") new];
    assert_int_equal(AS(int (*)(id, SEL), objc_msgSend)(object, SELECTOR("number")), 5);
}
