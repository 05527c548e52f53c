/* What @synchronized calls: a recursive lock for each object. */
#ifndef ZONEOBJC_OBJC_SYNC_H
#define ZONEOBJC_OBJC_SYNC_H

#include <objc/objc.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

#pragma GCC visibility push(default)

int objc_sync_enter(id object);
int objc_sync_exit(id object);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
