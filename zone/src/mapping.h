/* Memory straight from the kernel. */
#ifndef ZONE_MAPPING_H
#define ZONE_MAPPING_H

#include <stdbool.h>
#include <stddef.h>

/* `size` and `alignment` are multiples of the kernel's page size. */
void *mapping_create_aligned(size_t size, size_t alignment);

/* For tables that are touched here and there, which huge pages would bloat. */
void *mapping_create_sparse(size_t size);

/* When the kernel refuses to unmap, the memory still goes back and only the addresses are lost. */
void mapping_destroy(void *start, size_t size);

#endif
