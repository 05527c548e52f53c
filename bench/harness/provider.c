#include "provider.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uintptr_t address;
    const char *path;
} search_t;

static int search_file(struct dl_phdr_info *file, size_t size, void *context)
{
    (void)size;
    search_t *search = context;
    for (const ElfW(Phdr) *part = file->dlpi_phdr; part < file->dlpi_phdr + file->dlpi_phnum;
         part++)
        if (part->p_type == PT_LOAD &&
            search->address - file->dlpi_addr - part->p_vaddr < part->p_memsz)
            search->path = file->dlpi_name;
    return search->path != NULL;
}

/* Empty for the program itself. dladdr would do, but it reads the library's whole symbol table,
 * which would slow a timed program's start-up more under one allocator than under another. */
static const char *file_holding(const void *address)
{
    search_t search = {.address = (uintptr_t)address};
    return dl_iterate_phdr(search_file, &search) ? search.path : "unknown";
}

/* A fixed-address program that takes a library function's address lends it a stub of its own. */
static int is_stub(const void *function)
{
    Dl_info place;
    const ElfW(Sym) *symbol = NULL;
    return dladdr1(function, &place, (void **)&symbol, RTLD_DL_SYMENT) && symbol &&
           symbol->st_shndx == SHN_UNDEF;
}

/* `function` is the address that the loader bound, so symbol versions have had their say. */
static const char *provider_of(const void *function, const char *name)
{
    const char *path = file_holding(function);
    if (*path)
        return path;
    return is_stub(function) ? file_holding(dlsym(RTLD_NEXT, name)) : program_invocation_name;
}

#define PROVIDER_OF(function) provider_of((const void *)(function), #function)

const char *allocator_provider(void)
{
    const char *provider = PROVIDER_OF(calloc);
    const char *others[] = {PROVIDER_OF(malloc), PROVIDER_OF(realloc), PROVIDER_OF(free)};
    for (size_t index = 0; index < sizeof others / sizeof *others; index++)
        if (strcmp(others[index], provider) != 0)
            return "several libraries";
    return provider;
}
