/* Allocates at the earliest and latest moments of a process, and from functions that an allocator
 * might itself call while it starts. */
#include "neighbour_library.h"
#include "probe.h"
#include "server.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>

void *mmap(void *start, size_t size, int protection, int flags, int file, off_t offset)
{
    free(malloc(100));
    return (void *)syscall(SYS_mmap, start, size, protection, flags, file, offset);
}

char *getenv(const char *name)
{
    free(malloc(100));
    size_t length = strlen(name);
    for (char **entry = environ; entry && *entry; entry++) {
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    }
    return NULL;
}

static void *earliest_block;

static void run_before_constructors(void)
{
    /* Beyond its first 32 keys, glibc allocates in pthread_setspecific. */
    for (int count = 0; count < 40; count++) {
        pthread_key_t key;
        require(pthread_key_create(&key, NULL) == 0);
    }
    /* Handlers that are older than the allocator's run while it is prepared for the fork. Beyond
     * its first 48, glibc allocates in pthread_atfork. */
    for (int count = 0; count < 48; count++)
        require(pthread_atfork(allocate_each_tier, allocate_each_tier, allocate_each_tier) == 0);
    earliest_block = malloc(100);
    allocate_each_tier();
}

__attribute__((section(".preinit_array"),
               used)) static void (*const earliest_call)(void) = run_before_constructors;

static void *allocate_in_thread(void *unused)
{
    allocate_each_tier();
    return unused;
}

int main(void)
{
    require(is_in_a_zone(earliest_block) == drop_in_serves());
    require(is_in_a_zone(block_from_constructor()) == drop_in_serves());
    free(earliest_block);

    pthread_t thread;
    require(pthread_create(&thread, NULL, allocate_in_thread, NULL) == 0);
    require(pthread_join(thread, NULL) == 0);

    pid_t child = fork();
    if (child == 0)
        _exit(0);
    int status = -1;
    require(waitpid(child, &status, 0) == child && status == 0);

    /* Beyond its first 32 handlers, glibc allocates in atexit. */
    for (int count = 0; count < 40; count++)
        require(atexit(allocate_each_tier) == 0);
    puts(server_name());
    return 0;
}
