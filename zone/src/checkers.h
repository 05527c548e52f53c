/* Tells Valgrind and AddressSanitizer about blocks, in a build with -Dmemory_checkers=true. In any
 * other build CHECKERS is false and these are empty. */
#ifndef ZONE_CHECKERS_H
#define ZONE_CHECKERS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef ZONE_MEMORY_CHECKERS

/* Every block ends in a red zone that is never accessible. */
enum { CHECKERS = true, RED_ZONE = 16 };

/* The allocator's records hold addresses less this, or Valgrind would take them for references that
 * keep a leaked block reachable. */
enum { ADDRESS_BIAS = 1 };

void checkers_forbid(void *start, size_t size);
void checkers_allow(void *start, size_t size);
void checkers_block_created(void *block, size_t size);
void checkers_block_freed(void *block, size_t size);

/* The program has learned that the block has `size` usable bytes. */
void checkers_block_measured(const void *block, size_t size);

#else

enum { CHECKERS = false, RED_ZONE = 0, ADDRESS_BIAS = 0 };

#define checkers_forbid(start, size) ((void)(start), (void)(size))
#define checkers_allow checkers_forbid
#define checkers_block_created checkers_forbid
#define checkers_block_freed checkers_forbid
#define checkers_block_measured checkers_forbid

#endif

#endif
