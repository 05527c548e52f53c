/* ARC: strong and weak ivars, results, and copies. */
#import "objects.h"

#import <objc/NSObject.h>
#import <stdatomic.h>

static atomic_int live_nodes;

@interface Node : NSObject {
  @public
    char padding[200];
    Node *child;
    __unsafe_unretained Node *sibling;
    __weak Node *parent;
}
@property(strong) Node *shared;
@end

@implementation Node
+ (instancetype)node
{
    return [[self alloc] init];
}
- (instancetype)init
{
    live_nodes++;
    return [super init];
}
- (void)dealloc
{
    live_nodes--;
}
@end

@interface Branch : Node {
  @public
    id extra;
}
@end

@implementation Branch
@end

TEST(strong_ivars_are_released_and_weak_ones_cleared)
{
    Node *survivor;
    @autoreleasepool {
        Branch *branch = [[Branch alloc] init];
        assert_true(zoneobjc_decode_isa(branch).has_cxx_dtor);
        branch->extra = [Node node];
        survivor = branch->child = [Node new];
        survivor->parent = branch;
        assert_int_equal(live_nodes, 3);
        assert_true(survivor->parent == branch);
    }
    assert_int_equal(live_nodes, 1);
    assert_true(survivor->parent == nil);
}

TEST(a_result_that_is_taken_at_once_skips_the_pool)
{
    if (HAS_SHADOW_MEMORY)
        skip_test("instrumented functions make no tail calls");
    @autoreleasepool {
        for (int round = 0; round < 10; round++) {
            Node *node = [Node node];
            node->sibling = node;
            [Node node];
        }
        assert_int_equal(live_nodes, 0);
    }
}

TEST(a_copy_owns_its_strong_ivars_and_registers_its_weak_ones)
{
    Branch *copy;
    Node *parent = [Node new];
    @autoreleasepool {
        Branch *original = [Branch new];
        original->child = [Node new];
        original->extra = [Node new];
        original->sibling = original->parent = parent;
        copy = object_copy(original, 0);
        live_nodes++;
        assert_true(copy->child == original->child && copy->parent == parent);
    }
    assert_int_equal(live_nodes, 4);
    assert_int_equal(_objc_rootRetainCount(parent), 1);
    parent = nil;
    assert_true(copy->parent == nil);
    copy = nil;
    assert_int_equal(live_nodes, 0);
}

TEST(set_ivar_follows_the_ivars_ownership)
{
    Branch *branch = [Branch new];
    Ivar strong = class_getInstanceVariable([Branch class], "child");
    Ivar weak = class_getInstanceVariable([Branch class], "parent");
    @autoreleasepool {
        object_setIvar(branch, strong, [Node new]);
        object_setIvar(branch, weak, branch->child);
        assert_true(object_getIvar(branch, weak) == object_getIvar(branch, strong));
        assert_int_equal(live_nodes, 2);
        object_setIvar(branch, strong, nil);
    }
    assert_int_equal(live_nodes, 1);
    assert_true(branch->parent == nil);
}

TEST(objects_in_zones_are_managed_like_any_other)
{
    FOR_EACH_ISA_KIND(kind) {
        __weak Node *weak;
        @autoreleasepool {
            Node *node = [make_object([Node class], kind) init];
            node->child = [Node new];
            weak = node;
            assert_true(weak == node);
        }
        assert_true(weak == nil);
        assert_int_equal(live_nodes, 0);
    }
}

static void replace_or_read(unsigned number, void *context)
{
    Node *holder = (__bridge Node *)context;
    for (size_t round = 0; round < scaled(30000); round++) {
        if (number % 2)
            holder.shared = [Node node];
        else
            assert_true([holder.shared isKindOfClass:[Node class]]);
    }
}

TEST(an_atomic_property_is_safe_between_threads)
{
    Node *holder = [Node new];
    holder.shared = [Node new];
    run_together(4, replace_or_read, (__bridge void *)holder);
    holder = nil;
    assert_int_equal(live_nodes, 0);
}
