/* The classes that the C workloads make instances of. */
#ifndef BENCH_CLASSES_H
#define BENCH_CLASSES_H

#include <objc/runtime.h>

/* A new subclass of NSObject, initialised, whose instances take `size` bytes with their isa.
 * `kind` is "plain", "raw" (it requires a raw isa) or "custom-alloc" (it overrides
 * +allocWithZone:). With `own_init=1` it also overrides -init. Each instance that `creation` makes
 * of it is known to have the memory and the isa that were asked for. */
Class class_of_kind(const char *kind, size_t size);

typedef struct {
    Class *classes;
    uint64_t count;
} class_table_t;

/* `classes` classes of the kind `class`, in shuffled order, the last `rare_classes` of them of the
 * kind `rare` instead. Their instances take `size` bytes with the `extra` ones. */
class_table_t class_table_create(uint64_t seed);

#endif
