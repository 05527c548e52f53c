/* Errors that the runtime has no way to return. */
#ifndef ZONEOBJC_FATAL_H
#define ZONEOBJC_FATAL_H

/* Writes one line to standard error and aborts. */
_Noreturn void runtime_fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Passes on the result of an allocation for the runtime's own records; aborts if it is NULL. */
void *allocated_or_fatal(void *memory);

#endif
