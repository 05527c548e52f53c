/* launch FOLDER [NAME=VALUE...] -- COMMAND...
 *
 * What hyperfine times. It gives the command, and only the command, its allocator's environment,
 * and leaves in FOLDER what hyperfine does not keep: `stdout`, `stderr` and `usage`. The kernel's
 * peak memory for a child starts from its parent's, so the parent has to be this small. */
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int create_in(int folder, const char *name)
{
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (file < 0) {
        perror(name);
        exit(EXIT_FAILURE);
    }
    return file;
}

static long long nanoseconds(struct timeval time)
{
    return time.tv_sec * 1000000000LL + time.tv_usec * 1000LL;
}

int main(int argc, char **argv)
{
    int word = 2;
    for (; word < argc && strcmp(argv[word], "--") != 0; word++)
        putenv(argv[word]);
    if (word + 1 >= argc) {
        fputs("usage: launch FOLDER [NAME=VALUE...] -- COMMAND...\n", stderr);
        return EXIT_FAILURE;
    }
    char **command = &argv[word + 1];
    int folder = open(argv[1], O_DIRECTORY | O_CLOEXEC);
    int report = create_in(folder, "usage");
    dup2(create_in(folder, "stdout"), STDOUT_FILENO);
    dup2(create_in(folder, "stderr"), STDERR_FILENO);

    pid_t child;
    int status;
    struct rusage usage;
    errno = posix_spawnp(&child, command[0], NULL, NULL, command, environ);
    if (errno != 0 || wait4(child, &status, 0, &usage) < 0) {
        perror(command[0]);
        dprintf(report, "status 127\n");
        return EXIT_SUCCESS;
    }
    dprintf(report,
            "status %d\ncpu_time_ns %lld\npeak_rss_bytes %ld\nminor_faults %ld\nmajor_faults %ld\n",
            WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status),
            nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime), usage.ru_maxrss * 1024,
            usage.ru_minflt, usage.ru_majflt);
    return EXIT_SUCCESS;
}
