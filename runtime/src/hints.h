/* What the runtime tells the compiler about its branches (-Dbranch_hints) and its inlining. */
#ifndef ZONEOBJC_HINTS_H
#define ZONEOBJC_HINTS_H

#if defined(ZONEOBJC_HINTS_OFF)
#define expecting(condition, usual) (!!(condition))
#elif defined(ZONEOBJC_HINTS_INVERTED)
#define expecting(condition, usual) __builtin_expect(!!(condition), !(usual))
#else
#define expecting(condition, usual) __builtin_expect(!!(condition), usual)
#endif

#define fastpath(condition) expecting(condition, 1)
#define slowpath(condition) expecting(condition, 0)

#define ALWAYS_INLINE inline __attribute__((always_inline))
/* Never `cold`: that would be a branch hint which the build option cannot turn off. */
#define NEVER_INLINE __attribute__((noinline))

/* One load from the thread pointer, also in the shared library. */
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

#endif
