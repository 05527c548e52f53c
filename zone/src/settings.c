#include "settings.h"

#include <malloc/malloc.h>
#include <stdbool.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

struct settings settings;

/* Not getenv, which a program may have wrapped with code that allocates. */
static bool is_set(const char *name)
{
    size_t length = strlen(name);
    for (char **entry = environ; entry && *entry; entry++)
        if (**entry == *name && strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return getauxval(AT_SECURE) == 0;
    return false;
}

void settings_read(void)
{
    settings.scribble = is_set("MallocScribble");
    settings.statistics_at_exit = is_set("MallocStatisticsAtExit");
    settings.help = is_set("MallocHelp");
}

void settings_print_help(void)
{
    malloc_printf("zonealloc: environment variables, each switched on by any value:\n"
                  "  MallocScribble          fill new blocks with 0xaa and freed ones with 0x55\n"
                  "  MallocStatisticsAtExit  print statistics and the live blocks at exit\n"
                  "  MallocHelp              print this text\n");
}
