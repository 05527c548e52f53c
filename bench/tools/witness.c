/* Preloaded into a whole program, ahead of the allocator. Each of the program's processes adds a
 * line to the file named by ZONEBENCH_WITNESS: the file that serves its malloc, a tab, and its own
 * name. A static or set-user-ID program adds none. */
#include "provider.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

__attribute__((constructor)) static void testify(void)
{
    const char *path = getenv("ZONEBENCH_WITNESS");
    int file = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    char *provider = (char *)allocator_provider();
    struct iovec line[] = {
        {provider, strlen(provider)},
        {"\t", 1},
        {program_invocation_short_name, strlen(program_invocation_short_name)},
        {"\n", 1},
    };
    if (writev(file, line, sizeof line / sizeof *line) < 0)
        abort();
    close(file);
}
