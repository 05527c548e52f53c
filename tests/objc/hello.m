/* A whole program, as a user would write it. It is built with and without ARC. */
#import <objc/NSObject.h>
#import <objc/message.h>
#import <objc/runtime.h>
#import <stdio.h>

@interface Greeter : NSObject
@end

@implementation Greeter
- (void)greet
{
    printf("hello from %s\n", object_getClassName(self));
}
@end

int main(void)
{
    [[[Greeter alloc] init] greet];
    return 0;
}
