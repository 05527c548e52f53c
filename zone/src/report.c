#include "report.h"

#include "arithmetic.h"
#include "compiler.h"
#include "kernel.h"

#include <malloc/malloc.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MESSAGE_CAPACITY = 1024, CONVERSION_CAPACITY = 32 };

struct message {
    int file;
    char text[MESSAGE_CAPACITY];
    size_t length;
};

static void flush(struct message *message)
{
    kernel_write(message->file, message->text, message->length);
    message->length = 0;
}

static void append_text(struct message *message, const char *text, size_t length)
{
    if (length > sizeof message->text - message->length)
        flush(message);
    if (length > sizeof message->text) {
        kernel_write(message->file, text, length);
        return;
    }
    memcpy(message->text + message->length, text, length);
    message->length += length;
}

/* Cuts a conversion that is wider than a message. glibc's vsnprintf allocates only for widths in
 * the thousands. */
__attribute__((format(printf, 2, 0))) static void append_list(struct message *message,
                                                              const char *format, va_list arguments)
{
    char text[MESSAGE_CAPACITY];
    if (vsnprintf(text, sizeof text, format, arguments) > 0)
        append_text(message, text, strlen(text));
}

__attribute__((format(printf, 2, 3))) static void append(struct message *message,
                                                         const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_list(message, format, arguments);
    va_end(arguments);
}

static void append_byte_count(struct message *message, size_t bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB"};
    unsigned unit = 0;
    for (; unit < 3 && bytes >= 10 * KIB; unit++)
        bytes /= KIB;
    append(message, "%zu %s", bytes, units[unit]);
}

/* Steps over the arguments that one printf conversion consumes. */
static void skip_arguments(const char *conversion, char kind, va_list *arguments)
{
    for (const char *star = strchr(conversion, '*'); star; star = strchr(star + 1, '*'))
        (void)va_arg(*arguments, int);
    // NOLINTBEGIN(bugprone-branch-clone): the branches differ in the type that va_arg reads
    if (strchr("aAeEfFgG", kind) && strchr(conversion, 'L'))
        (void)va_arg(*arguments, long double);
    else if (strchr("aAeEfFgG", kind))
        (void)va_arg(*arguments, double);
    else if (strchr("sp", kind))
        (void)va_arg(*arguments, void *);
    else if (strpbrk(conversion, "ljzt"))
        (void)va_arg(*arguments, long);
    else if (kind != '%')
        (void)va_arg(*arguments, int);
    // NOLINTEND(bugprone-branch-clone)
}

/* Appends the conversion at `format`, and returns what follows it. */
static const char *append_conversion(struct message *message, const char *format,
                                     va_list *arguments)
{
    size_t length = strspn(format + 1, "-+ #0123456789.*hlLjzt") + 2;
    char kind = format[length - 1];
    if (kind == '\0' || length >= CONVERSION_CAPACITY || !strchr("diouxXcspaAeEfFgGy%", kind)) {
        append(message, "%%");
        return format + 1;
    }
    if (kind == 'y') {
        append_byte_count(message, va_arg(*arguments, size_t));
        return format + length;
    }
    if (kind == 's' && length == 2) {
        const char *text = va_arg(*arguments, const char *);
        text = text ? text : "(null)";
        append_text(message, text, strlen(text));
        return format + length;
    }
    char conversion[CONVERSION_CAPACITY] = "";
    memcpy(conversion, format, length);
    va_list copy;
    va_copy(copy, *arguments);
    append_list(message, conversion, copy);
    va_end(copy);
    skip_arguments(conversion, kind, arguments);
    return format + length;
}

/* One write for a message that fits, so that the lines of different threads do not mix. */
static void report_list(int file, const char *format, va_list *arguments)
{
    struct message message = {.file = file};
    while (*format) {
        size_t literal = strcspn(format, "%");
        append_text(&message, format, literal);
        format += literal;
        if (*format)
            format = append_conversion(&message, format, arguments);
    }
    flush(&message);
}

void report_to(int file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(file, format, &arguments);
    va_end(arguments);
}

void malloc_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(STDERR_FILENO, format, &arguments);
    va_end(arguments);
}

NEVER_INLINE void malloc_error_break(void)
{
    /* An effect that the compiler must keep, and with it the call. */
    atomic_signal_fence(memory_order_seq_cst);
}

void report_fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(STDERR_FILENO, format, &arguments);
    va_end(arguments);
    malloc_error_break();
    abort();
}
