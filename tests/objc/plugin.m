/* Loaded with dlopen: a new class, and a category on one that is in use already. */
#import "base.h"

#import <string.h>

@interface Plugin : Base
@property int number;
@end

@implementation Plugin
+ (void)load
{
    load_letters[strlen(load_letters)] = 'p';
}
- (instancetype)init
{
    self = [super init];
    self.number = 5;
    [self scribble];
    return self;
}
@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Base (Plugin)
+ (instancetype)allocWithZone:(NSZone *)zone
{
    load_letters[strlen(load_letters)] = 'z';
    return [super allocWithZone:zone];
}
- (const char *)origin
{
    return "plugin";
}
@end
