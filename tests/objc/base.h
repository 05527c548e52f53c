/* A class in a shared library. The library is built with GROWN, and its users without. */
#import <objc/NSObject.h>

@protocol Shared
@end

@interface Base : NSObject <Shared> {
    long original;
#ifdef GROWN
    char added[37];
#endif
}
/* Writes over every ivar of its own. */
- (void)scribble;
- (const char *)origin;
+ (Protocol *)sharedProtocol;
@end

/* A letter from each +load, in order. */
extern char load_letters[8];

/* The library's +load calls this, in an executable that has not been loaded yet. */
__attribute__((weak)) void call_from_library(void);
