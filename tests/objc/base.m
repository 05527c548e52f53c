#define GROWN
#import "base.h"

#import <string.h>

char load_letters[8];

@implementation Base
+ (void)load
{
    load_letters[strlen(load_letters)] = 'b';
    call_from_library();
}
+ (Protocol *)sharedProtocol
{
    return @protocol(Shared);
}
- (void)scribble
{
    original = -1;
    memset(added, 0xff, sizeof added);
}
- (const char *)origin
{
    return "base";
}
@end
