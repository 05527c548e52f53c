/* Checks the process's calloc more closely than a timed loop can afford to. */
#ifndef BENCH_AUDIT_H
#define BENCH_AUDIT_H

/* Ends the process with EXIT_WRONG_RESULT if a block is dirty, misaligned or overlaps another. */
void audit_allocator(void);

#endif
