#include "object_memory.h"

#include <objc/zoneobjc.h>

#ifdef ZONEOBJC_ALLOCATOR_JEMALLOC
#include <dlfcn.h>

/* jemalloc's calloc and free have no other names, and mallocx and dallocx are much slower. If it
 * is not a shared library, the linker has already made these two its own. */
void *(*jemalloc_calloc)(size_t count, size_t size) = calloc;
void (*jemalloc_free)(void *block) = free;

void object_memory_start(void)
{
    void *library = dlopen("libjemalloc.so.2", RTLD_LAZY | RTLD_NOLOAD);
    if (library) {
        jemalloc_calloc = (void *(*)(size_t, size_t))dlsym(library, "calloc");
        jemalloc_free = (void (*)(void *))dlsym(library, "free");
    }
}
#else
void object_memory_start(void)
{
}
#endif

/* An object that no zone has came from object_calloc, or from the program's own calloc by way of
 * objc_constructInstance. */
void object_memory_free_slow(id object)
{
    malloc_zone_t *zone = malloc_zone_from_ptr(object);
    if (zone) {
        malloc_zone_free(zone, object);
        return;
    }
#ifdef OBJECT_FREE_KNOWS_ZONES
    free(object);
#else
    object_free(object);
#endif
}

size_t object_memory_size(id object)
{
    size_t size = malloc_size(object);
    if (!size && !(class_flags(class_of(object)) & (CLASS_USES_CALLER_MEMORY | CLASS_META)))
        size = object_usable_size(object);
    return size ? size : SIZE_MAX;
}

const char *zoneobjc_allocator_name(void)
{
    return OBJECT_ALLOCATOR_NAME;
}
