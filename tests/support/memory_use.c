#include "memory_use.h"

#include "assertions.h"
#include "platform.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>

static size_t read_kibibytes(const char *path, const char *label)
{
    char text[4096] = {0};
    int file = open(path, O_RDONLY);
    assert_true(read(file, text, sizeof text - 1) > 0);
    close(file);
    const char *line = strstr(text, label);
    assert_non_null(line);
    return strtoul(line + strlen(label), NULL, 10) * 1024;
}

size_t resident_bytes(void)
{
    /* Exact, unlike statm and status, which add up per-CPU counters lazily. */
    return read_kibibytes("/proc/self/smaps_rollup", "Anonymous:");
}

size_t mapped_bytes(void)
{
    return read_kibibytes("/proc/self/status", "VmSize:");
}

size_t resident_growth_since(size_t earlier_bytes)
{
    size_t bytes = resident_bytes();
    return bytes > earlier_bytes ? bytes - earlier_bytes : 0;
}

size_t mapping_count(void)
{
    char text[4096];
    size_t lines = 0;
    int file = open("/proc/self/maps", O_RDONLY);
    for (ssize_t length; (length = read(file, text, sizeof text)) > 0;) {
        for (ssize_t index = 0; index < length; index++)
            lines += text[index] == '\n';
    }
    close(file);
    assert_at_least(lines, 1);
    return lines;
}

void expect_memory_at_most(const char *what, size_t bytes, size_t bound)
{
    if (!MEMORY_IS_MEASURABLE)
        return;
    printf("%s: %zu KiB (bound %zu KiB)\n", what, bytes / 1024, bound / 1024);
    assert_at_most(bytes, bound);
}
