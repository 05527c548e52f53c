/* Calls the whole malloc family, and checks that one allocator serves all of it. */
#include "probe.h"
#include "server.h"

#include <malloc.h>
#include <pthread.h>
#include <string.h>
#include <sys/wait.h>

static void check_and_free(void *block)
{
    require(malloc_usable_size(block) >= 6);
    require(is_in_a_zone(block) == drop_in_serves());
    free(block);
}

static void *call_the_family(void *unused)
{
    void *aligned = NULL;
    require(posix_memalign(&aligned, 64, 100) == 0);
    check_and_free(aligned);
    check_and_free(malloc(100));
    check_and_free(calloc(10, 10));
    check_and_free(realloc(malloc(10), 100000));
    check_and_free(reallocarray(NULL, 10, 10));
    check_and_free(aligned_alloc(64, 128));
    check_and_free(memalign(64, 100));
    check_and_free(valloc(100));
    check_and_free(pvalloc(100));
    check_and_free(strdup("copied"));
    return unused;
}

/* Any of these that the drop-in lacked would pull glibc's malloc into a static link. */
static void call_the_upkeep_functions(void)
{
    void *held = malloc(5000);
    require(mallinfo2().uordblks >= 5000);
    free(held);
    malloc_trim(0);
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
    malloc_stats();
    require(malloc_info(0, stderr) == 0);
}

int main(void)
{
    call_the_family(NULL);
    pthread_t thread;
    require(pthread_create(&thread, NULL, call_the_family, NULL) == 0);
    require(pthread_join(thread, NULL) == 0);
    call_the_upkeep_functions();

    pid_t child = fork();
    if (child == 0)
        _exit(call_the_family(NULL) != NULL);
    int status = -1;
    require(waitpid(child, &status, 0) == child && status == 0);

    if (drop_in_serves())
        check_and_free(realloc(malloc_zone_malloc(malloc_create_zone(0, 0), 10), 1000));
    puts(server_name());
    return 0;
}
