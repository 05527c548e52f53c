/* glibc's allocator with the fault that the variable FAULT names, for tests with known answers.
 * Only requests for one object of MARKED_SIZE suffer it, so that a process can still start. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MARKED_SIZE = 48, RARE_CALL = 1000, DELAY_STEPS = 400 };

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void glibc_free(void *block) __asm__("__libc_free");

static enum { NONE, SLOW, DIRTY, DIRTY_ONCE, CRASH, HANG } fault;

__attribute__((constructor)) static void choose_fault(void)
{
    const char *names[] = {"none", "slow", "dirty", "dirty-once", "crash", "hang"};
    const char *chosen = getenv("FAULT");
    for (unsigned index = 0; chosen && index < sizeof names / sizeof *names; index++)
        if (strcmp(chosen, names[index]) == 0)
            fault = index;
}

void *calloc(size_t count, size_t size)
{
    static unsigned marked_calls;
    char *block = glibc_calloc(count, size);
    if (count != 1 || size != MARKED_SIZE)
        return block;
    marked_calls++;
    if (fault == DIRTY || (fault == DIRTY_ONCE && marked_calls == RARE_CALL))
        block[size - 1] = 1;
    if (fault == CRASH)
        raise(SIGSEGV);
    if (fault == HANG)
        pause();
    for (volatile int step = 0; fault == SLOW && step < DELAY_STEPS; step++)
        continue;
    return block;
}

void *malloc(size_t size)
{
    return glibc_malloc(size);
}

void *realloc(void *block, size_t size)
{
    return glibc_realloc(block, size);
}

void free(void *block)
{
    glibc_free(block);
}
