/* A library that allocates in its constructor and its destructor. The loader starts it before a
 * preloaded allocator, and finishes it after. */
#ifndef TESTS_NEIGHBOUR_LIBRARY_H
#define TESTS_NEIGHBOUR_LIBRARY_H

void allocate_each_tier(void);
void *block_from_constructor(void);

#endif
