/* How large a heap's next page should be. */
#ifndef ZONE_PAGE_PLAN_H
#define ZONE_PAGE_PLAN_H

#include "owner.h"
#include "supply.h"

/* With `least`, the smallest page that holds one slot. */
struct page_request plan_page(const struct heap *heap, size_t size_class, bool least);

#endif
