/* The calloc and free of objects that have no zone (-Dallocator).
 *
 * Each library is called in a way that reaches no other. Plain calloc would go to whichever library
 * comes first in the process, and that is usually the C library. */
#ifndef ZONEOBJC_OBJECT_MEMORY_H
#define ZONEOBJC_OBJECT_MEMORY_H

#include "class.h"

#include <stdlib.h>
#include <zonealloc.h>

#if defined(ZONEOBJC_ALLOCATOR_SYSTEM)
#include <malloc.h>
#define OBJECT_ALLOCATOR_NAME "system"
#define object_calloc(size) calloc(1, size)
#define object_free(block) free(block)
#define object_usable_size(block) malloc_usable_size(block)
#elif defined(ZONEOBJC_ALLOCATOR_JEMALLOC)
#include <jemalloc/jemalloc.h>
#define OBJECT_ALLOCATOR_NAME "jemalloc"
#define object_calloc(size) jemalloc_calloc(1, size)
#define object_free(block) jemalloc_free(block)
#define object_usable_size(block) sallocx(block, 0)
extern __attribute__((visibility("hidden"))) void *(*jemalloc_calloc)(size_t count, size_t size);
extern __attribute__((visibility("hidden"))) void (*jemalloc_free)(void *block);
#elif defined(ZONEOBJC_ALLOCATOR_MIMALLOC)
#include <mimalloc.h>
#define OBJECT_ALLOCATOR_NAME "mimalloc"
#define object_calloc(size) mi_calloc(1, size)
#define object_free(block) mi_free(block)
#define object_usable_size(block) mi_usable_size(block)
#elif defined(ZONEOBJC_ALLOCATOR_TCMALLOC)
#include <gperftools/tcmalloc.h>
#define OBJECT_ALLOCATOR_NAME "tcmalloc"
#define object_calloc(size) tc_calloc(1, size)
#define object_free(block) tc_free(block)
#define object_usable_size(block) tc_malloc_size(block)
#else
#include <zonealloc_inline.h>
#define OBJECT_ALLOCATOR_NAME "zone"
#define OBJECT_FREE_KNOWS_ZONES
#define object_calloc(size) zonealloc_calloc_inline(size)
#define object_free(block) zonealloc_free(block)
#define object_usable_size(block) malloc_size(block)
#endif

/* Before the first object. */
void object_memory_start(void);

/* From now on, freeing an instance of this class starts by asking which zone has it. Other classes
 * pay nothing for that. */
static ALWAYS_INLINE void object_memory_note_foreign(Class cls, uint32_t flags, uint32_t origins)
{
    if (slowpath(origins & ~flags))
        class_change_flags(cls, 0, origins);
}

static ALWAYS_INLINE void object_memory_note_zone(Class cls, uint32_t flags)
{
#ifdef OBJECT_FREE_KNOWS_ZONES
    (void)cls;
    (void)flags;
#else
    object_memory_note_foreign(cls, flags, CLASS_USES_ZONE_MEMORY);
#endif
}

/* The size of the object's block, or SIZE_MAX if the program may have supplied the memory. */
size_t object_memory_size(id object);

void object_memory_free_slow(id object);

/* `flags` are those of the object's class. */
static ALWAYS_INLINE void object_memory_free(id object, uint32_t flags)
{
    if (slowpath(flags & CLASS_USES_FOREIGN_MEMORY))
        object_memory_free_slow(object);
    else
        object_free(object);
}

#endif
