/* What the allocator tells the compiler. */
#ifndef ZONE_COMPILER_H
#define ZONE_COMPILER_H

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))

/* An entry point whose fast path should span as few cache lines as it can. */
#define HOT __attribute__((hot, aligned(64)))

/* The other TLS models call __tls_get_addr, which may allocate. */
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

enum { CACHE_LINE = 64 };

#endif
