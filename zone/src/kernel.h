/* The allocator's system calls. All but the clock bypass the C library's wrappers, which a program
 * may have replaced with code that allocates, and none changes errno. Tests vary the page size,
 * huge pages and failures by wrapping these functions at link time. */
#ifndef ZONE_KERNEL_H
#define ZONE_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>

size_t kernel_page_size(void);

/* Zeroed, writable, private memory, or NULL. */
void *kernel_map(size_t size);
bool kernel_unmap(void *start, size_t size);

/* Grows or shrinks a mapping where it is. Returns 0, or the error number. */
int kernel_resize(void *start, size_t old_size, size_t new_size);

/* Moves a mapping's pages over `target`, which is a mapping of `new_size` bytes. */
bool kernel_move(void *start, size_t old_size, void *target, size_t new_size);

/* From Linux 5.14; older kernels refuse them. */
#ifndef MADV_POPULATE_READ
#define MADV_POPULATE_READ 22
#define MADV_POPULATE_WRITE 23
#endif

/* madvise. */
bool kernel_advise(void *start, size_t size, int advice);

/* Monotonic, and as coarse as the kernel's tick. */
uint64_t kernel_milliseconds(void);

void kernel_yield(void);
void kernel_nap(void);

/* Names a thread by its process and its own number. */
typedef struct {
    int process;
    int thread;
} kernel_thread_t;

kernel_thread_t kernel_current_thread(void);

/* True only for a thread of this process that is known to have ended. */
bool kernel_thread_has_ended(kernel_thread_t thread);

void kernel_write(int file, const char *text, size_t length);

#endif
