/* The one lock over names, classes, methods and protocols. It is not recursive, no message is sent
 * and no stripe is locked while it is held, and no cached send, retain or allocation takes it. */
#ifndef ZONEOBJC_RUNTIME_LOCK_H
#define ZONEOBJC_RUNTIME_LOCK_H

void runtime_lock(void);
void runtime_unlock(void);

/* With the lock held: sleeps without it until runtime_wake_all, or for no reason. */
void runtime_wait(void);
void runtime_wake_all(void);

/* In a forked child, where the threads that were waiting are gone. */
void runtime_forget_waiters(void);

#endif
