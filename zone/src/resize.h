/* realloc, for a live block of a built-in zone. */
#ifndef ZONE_RESIZE_H
#define ZONE_RESIZE_H

#include "page.h"

/* Keeps the block in its zone. On failure sets ENOMEM and leaves the block as it was. */
void *resize_block(struct page *page, void *block, size_t size);

#endif
