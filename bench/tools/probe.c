/* Says which allocator serves this process, its version, and what else it offers. */
#include "provider.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <stdio.h>

/* mimalloc writes 2.0.9 as 209, 3.4.3 as 3403 and, with two digits a part, as 30403. */
static void print_mimalloc_version(int number)
{
    int patches = number < 1000 ? 10 : 100;
    int minors = number < 10000 ? 10 : 100;
    printf("version %d.%d.%d\n", number / patches / minors, number / patches % minors,
           number % patches);
}

static void print_version(void)
{
    const char *(*zonealloc_version)(void) = dlsym(RTLD_DEFAULT, "zonealloc_version");
    int (*mallctl)(const char *, void *, size_t *, void *, size_t) = dlsym(RTLD_DEFAULT, "mallctl");
    int (*mi_version)(void) = dlsym(RTLD_DEFAULT, "mi_version");
    const char *(*tc_version)(int *, int *, const char **) = dlsym(RTLD_DEFAULT, "tc_version");
    const char *text;
    size_t size = sizeof text;
    if (zonealloc_version)
        printf("version %s\n", zonealloc_version());
    else if (mallctl && mallctl("version", (void *)&text, &size, NULL, 0) == 0)
        printf("version %s\n", text);
    else if (tc_version)
        printf("version %s\n", tc_version(NULL, NULL, NULL));
    else if (mi_version)
        print_mimalloc_version(mi_version());
}

int main(void)
{
    printf("served_by %s\n", allocator_provider());
    printf("libc_version %s\n", gnu_get_libc_version());
    print_version();
    if (dlsym(RTLD_DEFAULT, "zonealloc_reset"))
        puts("regions zone");
    else if (dlsym(RTLD_DEFAULT, "mi_heap_destroy"))
        puts("regions mimalloc-heap");
    return 0;
}
