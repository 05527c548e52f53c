/* Preloaded with census.c, to find the programs that a command starts and preloading cannot reach.
 * Appends `EVENT PID PROGRAM` lines to the file named by ZONEBENCH_STARTS. A process that announces
 * a program, after which this library is not loaded, has gone out of reach. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LONGEST_NAME = 200 };

static char log_path[PATH_MAX];

/* Does not allocate, since it may run between vfork and exec. */
static void log_event(const char *event, pid_t process, const char *program)
{
    int saved_errno = errno;
    char line[2 * LONGEST_NAME];
    int length = snprintf(line, sizeof line, "%s %d %.*s\n", event, process, LONGEST_NAME, program);
    int file = open(log_path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (file >= 0) {
        if (write(file, line, length) < 0)
            abort();
        close(file);
    }
    errno = saved_errno;
}

__attribute__((constructor)) static void announce_loading(void)
{
    const char *path = getenv("ZONEBENCH_STARTS");
    snprintf(log_path, sizeof log_path, "%s", path ? path : "");
    log_event("loaded", getpid(), "");
}

static int execute(const char *call, const char *program, char *const words[],
                   char *const variables[])
{
    __typeof__(execve) *real = dlsym(RTLD_NEXT, call);
    log_event("exec", getpid(), program);
    real(program, words, variables);
    log_event("loaded", getpid(), ""); /* It failed, and this library is still here. */
    return -1;
}

int execve(const char *program, char *const words[], char *const variables[])
{
    return execute("execve", program, words, variables);
}

int execv(const char *program, char *const words[])
{
    return execute("execve", program, words, environ);
}

int execvp(const char *program, char *const words[])
{
    return execute("execvpe", program, words, environ);
}

static int spawn(const char *call, pid_t *result, const char *program,
                 const posix_spawn_file_actions_t *actions, const posix_spawnattr_t *attributes,
                 char *const words[], char *const variables[])
{
    __typeof__(posix_spawn) *real = dlsym(RTLD_NEXT, call);
    pid_t child;
    int error = real(&child, program, actions, attributes, words, variables);
    if (error != 0)
        return error;
    log_event("spawned", child, program);
    if (result)
        *result = child;
    return 0;
}

int posix_spawn(pid_t *result, const char *program, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, char *const words[], char *const variables[])
{
    return spawn("posix_spawn", result, program, actions, attributes, words, variables);
}

int posix_spawnp(pid_t *result, const char *program, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, char *const words[], char *const variables[])
{
    return spawn("posix_spawnp", result, program, actions, attributes, words, variables);
}
