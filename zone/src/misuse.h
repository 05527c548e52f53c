/* Names a caller's mistake, with the address and the zone, and aborts. */
#ifndef ZONE_MISUSE_H
#define ZONE_MISUSE_H

#include "zone.h"

enum operation { OPERATION_FREE, OPERATION_REALLOC };

/* For an address that is not a live block, or not of `expected` if that is given. */
_Noreturn void misuse_report(enum operation operation, const void *address,
                             const struct zone *expected);

/* Two threads freed the slot at the same moment. */
_Noreturn void misuse_report_racing_free(const struct page *page, size_t slot);

void misuse_check_zone_alive(const struct zone *zone);

/* The zone's name, or a stand-in. */
const char *zone_label(const malloc_zone_t *table);

#endif
