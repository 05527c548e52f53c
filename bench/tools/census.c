/* Preloaded into one untimed run of a program to count its requests by size, before passing them to
 * glibc. Bucket N counts the sizes above 2^(N-1) and up to 2^N. The buckets are the file named by
 * ZONEBENCH_CENSUS, shared by all the program's processes however they end. */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { BUCKETS = 65 };

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void glibc_free(void *block) __asm__("__libc_free");

static _Atomic uint64_t *requests;

__attribute__((constructor)) static void map_buckets(void)
{
    const char *path = getenv("ZONEBENCH_CENSUS");
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    void *memory =
        mmap(NULL, BUCKETS * sizeof *requests, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory != MAP_FAILED)
        requests = memory;
    close(file);
}

static void count_request(size_t size)
{
    int bucket = size <= 1 ? 0 : 64 - __builtin_clzll(size - 1);
    if (requests)
        atomic_fetch_add_explicit(&requests[bucket], 1, memory_order_relaxed);
}

void *malloc(size_t size)
{
    count_request(size);
    return glibc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    count_request(count * size);
    return glibc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    count_request(size);
    return glibc_realloc(block, size);
}

/* Counts nothing, but the witness requires all four calls to come from one library. */
void free(void *block)
{
    glibc_free(block);
}
