/* What the harness takes from the operating system. */
#include "harness.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

void fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _exit(status);
}

void *scratch_memory(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (memory == MAP_FAILED)
        fail(EXIT_CANNOT_RUN, "cannot map a table of %zu bytes: %m", bytes);
    return memory;
}

uint64_t memory_figure(const char *path, const char *field)
{
    char text[8192] = "";
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || read(file, text, sizeof text - 1) < 0)
        fail(EXIT_CANNOT_RUN, "cannot read %s: %m", path);
    close(file);
    const char *line = strstr(text, field);
    if (!line)
        fail(EXIT_CANNOT_RUN, "%s has no field %s", path, field);
    return strtoull(line + strlen(field), NULL, 10) * 1024;
}

uint64_t clock_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void *preloaded_function(const char *name)
{
    void *function = dlsym(RTLD_DEFAULT, name);
    if (!function)
        fail(EXIT_CANNOT_RUN, "no preloaded library has %s", name);
    return function;
}
