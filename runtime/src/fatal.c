#include "fatal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void runtime_fatal(const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "zoneobjc: %s\n", message);
    fflush(stderr);
    abort();
}

void *allocated_or_fatal(void *memory)
{
    if (!memory)
        runtime_fatal("out of memory for the runtime's own tables");
    return memory;
}
