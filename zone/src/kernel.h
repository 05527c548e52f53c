/* The allocator's system calls. They bypass the C library's wrappers, which a program may have
 * replaced with code that allocates, and none changes errno. Tests vary the page size, huge pages
 * and failures by wrapping these functions at link time. */
#ifndef ZONE_KERNEL_H
#define ZONE_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

size_t kernel_page_size(void);

/* Zeroed, writable, private memory, or NULL. */
void *kernel_map(size_t size);
bool kernel_unmap(void *start, size_t size);

/* Grows or shrinks a mapping where it is. */
bool kernel_resize(void *start, size_t old_size, size_t new_size);

/* Moves a mapping's pages over `target`, which is a mapping of `new_size` bytes. */
bool kernel_move(void *start, size_t old_size, void *target, size_t new_size);

/* madvise. */
bool kernel_advise(void *start, size_t size, int advice);

/* Monotonic, and as coarse as the kernel's tick. */
uint64_t kernel_milliseconds(void);

/* Returns once every running thread of the process has passed a full memory barrier. */
bool kernel_fence_all_threads(void);

void kernel_wait(const void *word, uint32_t expected);
void kernel_wake_one(const void *word);
void kernel_yield(void);

void kernel_write(int file, const char *text, size_t length);

#endif
