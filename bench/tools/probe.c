/* Says which allocator serves this process, its version, and what else it offers. */
#include "provider.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <stdio.h>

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
    else if (mi_version) {
        /* 209 is 2.0.9; later releases give two digits to each of the last two parts. */
        int number = mi_version();
        int base = number < 1000 ? 10 : number < 10000 ? 0 : 100;
        if (base)
            printf("version %d.%d.%d\n", number / base / base, number / base % base, number % base);
        else
            printf("version %d.%d.%d\n", number / 1000, number / 100 % 10, number % 100);
    }
}

int main(void)
{
    printf("served_by %s\n", allocator_provider());
    printf("libc_version %s\n", gnu_get_libc_version());
    print_version();
    if (dlsym(RTLD_DEFAULT, "mi_heap_destroy"))
        printf("heaps mimalloc\n");
    return 0;
}
