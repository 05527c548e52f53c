/* Messages that never allocate. The formats are printf's, and %y for a size_t count of bytes. */
#ifndef ZONE_REPORT_H
#define ZONE_REPORT_H

void report_to(int file, const char *format, ...);

/* Prints, calls malloc_error_break and aborts. */
_Noreturn void report_fatal(const char *format, ...);

#endif
