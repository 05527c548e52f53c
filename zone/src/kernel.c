#include "kernel.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* The result, or the negated error number. */
static long call(long number, long first, long second, long third, long fourth, long fifth)
{
    int saved = errno;
    long result = syscall(number, first, second, third, fourth, fifth, 0L);
    if (result == -1)
        result = -errno;
    errno = saved;
    return result;
}

size_t kernel_page_size(void)
{
    return (size_t)getpagesize();
}

void *kernel_map(size_t size)
{
    long start =
        call(SYS_mmap, 0, (long)size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    return start < 0 ? NULL : (void *)start;
}

bool kernel_unmap(void *start, size_t size)
{
    return call(SYS_munmap, (long)start, (long)size, 0, 0, 0) == 0;
}

int kernel_resize(void *start, size_t old_size, size_t new_size)
{
    long result = call(SYS_mremap, (long)start, (long)old_size, (long)new_size, 0, 0);
    return result < 0 ? (int)-result : 0;
}

bool kernel_move(void *start, size_t old_size, void *target, size_t new_size)
{
    return call(SYS_mremap, (long)start, (long)old_size, (long)new_size,
                MREMAP_MAYMOVE | MREMAP_FIXED, (long)target) >= 0;
}

bool kernel_advise(void *start, size_t size, int advice)
{
    return call(SYS_madvise, (long)start, (long)size, advice, 0, 0) == 0;
}

uint64_t kernel_milliseconds(void)
{
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void kernel_yield(void)
{
    call(SYS_sched_yield, 0, 0, 0, 0, 0);
}

void kernel_nap(void)
{
    struct timespec length = {.tv_nsec = 20000};
    call(SYS_nanosleep, (long)&length, 0, 0, 0, 0);
}

kernel_thread_t kernel_current_thread(void)
{
    return (kernel_thread_t){.process = (int)call(SYS_getpid, 0, 0, 0, 0, 0),
                             .thread = (int)call(SYS_gettid, 0, 0, 0, 0, 0)};
}

bool kernel_thread_has_ended(kernel_thread_t thread)
{
    /* Signal 0 only asks whether the thread exists. */
    return thread.process == call(SYS_getpid, 0, 0, 0, 0, 0) &&
           call(SYS_tgkill, thread.process, thread.thread, 0, 0, 0) == -ESRCH;
}

void kernel_write(int file, const char *text, size_t length)
{
    while (length > 0) {
        long written = call(SYS_write, file, (long)text, (long)length, 0, 0);
        if (written == -EINTR)
            continue;
        if (written <= 0)
            return;
        text += written;
        length -= (size_t)written;
    }
}
