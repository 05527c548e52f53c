/* C++'s operator new and delete, under their mangled names, which saves the C++ library's hops to
 * malloc and free. The forms that are not here are the C++ library's, and call these. */
#include "entry.h"

#include <dlfcn.h>
#include <stdlib.h>

typedef void procedure_t(void);
typedef procedure_t *handler_getter_t(void);

#define GET_NEW_HANDLER "_ZSt15get_new_handlerv"
#define THROW_BAD_ALLOC "_ZSt17__throw_bad_allocv"

/* Weak, so that a C program needs no C++ library. */
EXPORTED __attribute__((weak)) handler_getter_t get_new_handler __asm__(GET_NEW_HANDLER);
EXPORTED __attribute__((weak)) procedure_t throw_bad_alloc __asm__(THROW_BAD_ALLOC);

EXPORTED void *operator_new(size_t size) __asm__("_Znwm");
EXPORTED void operator_delete(void *block) __asm__("_ZdlPv");
EXPORTED void operator_delete_sized(void *block, size_t size) __asm__("_ZdlPvm");

/* A C++ library that came with a plug-in was not there when the weak names were bound. */
static void *find_in_loaded_library(const char *name)
{
    static const char *const libraries[] = {"libstdc++.so.6", "libc++.so.1"};
    void *found = NULL;
    for (size_t index = 0; !found && index < sizeof libraries / sizeof *libraries; index++) {
        void *library = dlopen(libraries[index], RTLD_LAZY | RTLD_NOLOAD);
        if (library) {
            found = dlsym(library, name);
            dlclose(library);
        }
    }
    return found;
}

static NEVER_INLINE void handle_exhaustion(void)
{
    handler_getter_t *getter = get_new_handler
                                   ? get_new_handler
                                   : (handler_getter_t *)find_in_loaded_library(GET_NEW_HANDLER);
    procedure_t *action = getter ? getter() : NULL;
    if (!action)
        action = throw_bad_alloc ? throw_bad_alloc
                                 : (procedure_t *)find_in_loaded_library(THROW_BAD_ALLOC);
    if (!action) {
        malloc_printf("zonealloc: operator new is out of memory, and found no C++ library\n");
        abort();
    }
    action();
}

static NEVER_INLINE void *new_slow(size_t size)
{
    void *block;
    while (!(block = zonealloc_malloc(size)))
        handle_exhaustion();
    return block;
}

HOT void *operator_new(size_t size)
{
    return entry_malloc(size, new_slow);
}

HOT void operator_delete(void *block)
{
    entry_free(block);
}

HOT static void own_delete(void *block) __attribute__((alias("_ZdlPv")));

/* A program may replace the plain delete alone, and this one must then call it. */
HOT void operator_delete_sized(void *block, size_t size)
{
    (void)size;
    void (*plain_delete)(void *) = operator_delete;
    /* Keeps the compiler from deciding the comparison; the dynamic linker does. */
    __asm__("" : "+r"(plain_delete));
    if (LIKELY(plain_delete == own_delete))
        entry_free(block);
    else
        plain_delete(block);
}
