#include "provider.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

/* `function` is the address that the loader bound, so symbol versions have had their say. */
static const char *provider_of(void *function, const char *name)
{
    Dl_info place;
    const ElfW(Sym) *symbol = NULL;
    if (!dladdr1(function, &place, (void **)&symbol, RTLD_DL_SYMENT))
        return "unknown";
    /* A fixed-address program that takes a function's address lends it a stub of its own. */
    if (symbol && symbol->st_shndx == SHN_UNDEF && !dladdr(dlsym(RTLD_NEXT, name), &place))
        return "unknown";
    return place.dli_fname;
}

#define PROVIDER_OF(function) provider_of((void *)(function), #function)

const char *allocator_provider(void)
{
    const char *provider = PROVIDER_OF(calloc);
    const char *others[] = {PROVIDER_OF(malloc), PROVIDER_OF(realloc), PROVIDER_OF(free)};
    for (size_t index = 0; index < sizeof others / sizeof *others; index++)
        if (strcmp(others[index], provider) != 0)
            return "several libraries";
    return provider;
}
