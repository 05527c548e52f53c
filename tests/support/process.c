#include "process.h"

#include "assertions.h"
#include "platform.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIME_LIMIT_SECONDS = 120, ARGUMENT_LIMIT = 32 };

static const char *take_text(int file)
{
    off_t length = lseek(file, 0, SEEK_END);
    const char *text = "";
    if (length > 0) {
        assert_int_equal(ftruncate(file, length + 1), 0);
        text = mmap(NULL, (size_t)length + 1, PROT_READ, MAP_PRIVATE, file, 0);
        assert_ptr_not_equal(text, MAP_FAILED);
    }
    close(file);
    return text;
}

static void prepare_child(int output, int errors)
{
    static const int caught_by_cmocka[] = {SIGFPE, SIGILL, SIGSEGV, SIGBUS, SIGSYS};
    for (size_t index = 0; index < sizeof caught_by_cmocka / sizeof(int); index++)
        signal(caught_by_cmocka[index], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    abort_on_failed_assertions();
    alarm(TIME_LIMIT_SECONDS);
}

outcome_t run_in_child(void (*body)(void *context), void *context)
{
    int output = memfd_create("output", MFD_CLOEXEC);
    int errors = memfd_create("errors", MFD_CLOEXEC);
    assert_true(output >= 0 && errors >= 0);
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        prepare_child(output, errors);
        body(context);
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return (outcome_t){status, take_text(output), take_text(errors)};
}

static void execute(void *arguments)
{
    execvp(*(char **)arguments, arguments);
    perror(*(char **)arguments);
    _exit(EXIT_FAILURE);
}

static outcome_t run_behind(const char *const prefix[], const char *const arguments[])
{
    const char *command[ARGUMENT_LIMIT] = {0};
    size_t count = 0;
    while (*prefix)
        command[count++] = *prefix++;
    while (*arguments)
        command[count++] = *arguments++;
    return run_in_child(execute, command);
}

outcome_t run_tool(const char *const arguments[], const char *setting)
{
    return run_behind(ARGUMENTS("env", setting), arguments);
}

outcome_t run_built_program(const char *const arguments[], const char *setting)
{
    if (!IS_EMULATED)
        return run_tool(arguments, setting);
    /* The setting is for the guest: the emulator itself cannot preload a foreign library. */
    char for_guest[PATH_MAX] = "--";
    if (setting)
        snprintf(for_guest, sizeof for_guest, "QEMU_SET_ENV=%s", setting);
    return run_behind(
        ARGUMENTS("env", for_guest, "sh", "-c", "exec $MESON_EXE_WRAPPER \"$@\"", "sh"), arguments);
}

void *share_with_children(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(memory, MAP_FAILED);
    return memory;
}

void expect_success(outcome_t outcome)
{
    if (outcome.status == 0)
        return;
    fprintf(stderr, "%s\n", outcome.errors);
    if (!WIFSIGNALED(outcome.status))
        fail_msg("the child exited with status %d", WEXITSTATUS(outcome.status));
    int signal_number = WTERMSIG(outcome.status);
    fail_msg("the child ended: %s",
             signal_number == SIGALRM ? "Timeout" : strsignal(signal_number));
}

void expect_text(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("expected \"%s\" in:\n%s", part, text);
}
