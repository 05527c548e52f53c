/* Finds out, from inside a process, which file its allocation calls really reach. */
#ifndef BENCH_PROVIDER_H
#define BENCH_PROVIDER_H

/* The path of the file that defines malloc, calloc, realloc and free for this process. When they
 * do not all come from one file, "several libraries". */
const char *allocator_provider(void);

#endif
