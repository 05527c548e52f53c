/* What zoneobjc adds to Apple's interface. docs/runtime.md is the manual. */
#ifndef ZONEOBJC_ZONEOBJC_H
#define ZONEOBJC_ZONEOBJC_H

#include <objc/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An isa word, field by field. In a raw isa, all but `bits` and `cls` are zero. */
typedef struct {
    uintptr_t bits;
    OBJC_UNRETAINED Class cls;
    bool nonpointer;
    bool has_assoc;
    bool has_cxx_dtor;
    bool weakly_referenced;
    bool has_sidetable_rc;
    unsigned magic;
    unsigned extra_rc;
} zoneobjc_isa_t;

#pragma GCC visibility push(default)

/* As class_createInstanceFromZone, but the isa is nonpointer if the class allows that. */
OBJC_RETURNS_RETAINED id zoneobjc_create_nonpointer_in_zone(Class cls, size_t extra_bytes,
                                                            malloc_zone_t *zone);

/* From now on, new instances of the class and its subclasses get a raw isa. A root class does not
 * pass that on. */
void zoneobjc_require_raw_isa(Class cls);

/* The bytes that class_createInstance asks its allocator for; SIZE_MAX if that is too many. */
size_t zoneobjc_requested_size(Class cls, size_t extra_bytes);

zoneobjc_isa_t zoneobjc_decode_isa(id object);

/* The library's -Dallocator. */
const char *zoneobjc_allocator_name(void);

#pragma GCC visibility pop

#ifdef ZONEOBJC_TRACE
/* A program that links the tracing build defines this. It is told each step of an allocation,
 * and for +initialize, which class it is for. */
void zoneobjc_trace_step(const char *step, Class cls);
#endif

#ifdef __cplusplus
}
#endif

#endif
