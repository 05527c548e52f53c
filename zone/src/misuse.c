#include "misuse.h"

#include "report.h"
#include "supply.h"

const char *zone_label(const malloc_zone_t *table)
{
    return table->zone_name ? table->zone_name : "unnamed";
}

static _Noreturn void report_in_zone(const char *verb, const char *mistake, const void *address,
                                     const struct zone *zone)
{
    if (!zone)
        report_fatal("zonealloc: %s of %s%p in no zone\n", verb, mistake, address);
    report_fatal("zonealloc: %s of %s%p in zone \"%.200s\" (%p)\n", verb, mistake, address,
                 zone->alive ? zone_label(&zone->table) : "destroyed", &zone->table);
}

static _Noreturn void report_freed(enum operation operation, const void *address,
                                   const struct zone *zone)
{
    if (operation == OPERATION_FREE)
        report_in_zone("double free", "", address, zone);
    report_in_zone("realloc", "freed block ", address, zone);
}

void misuse_report(enum operation operation, const void *address, const struct zone *expected)
{
    const char *verb = operation == OPERATION_FREE ? "free" : "realloc";
    const struct page *page = supply_find_enclosing_page(address);
    const struct page *former = supply_find_page(address);
    if (!page && !former)
        report_in_zone(verb, "foreign pointer ", address, NULL);
    const struct zone *zone = (page ? page : former)->zone;
    if ((uintptr_t)address % QUANTUM != 0)
        report_in_zone(verb, "unaligned pointer ", address, zone);
    if (!page)
        report_freed(operation, address, zone);
    size_t slot = page_slot_at(page, address);
    if (slot >= page->slot_count)
        report_in_zone(verb, "interior pointer ", address, zone);
    if (!expected || expected == zone || !page_slot_is_live(page, slot))
        report_freed(operation, address, zone);
    report_fatal("zonealloc: %s of %p through the wrong zone \"%.200s\" (%p); it is in zone "
                 "\"%.200s\" (%p)\n",
                 verb, address, zone_label(&expected->table), &expected->table,
                 zone_label(&zone->table), &zone->table);
}

void misuse_report_racing_free(const struct page *page, size_t slot)
{
    report_freed(OPERATION_FREE, page_start(page) + slot * page->slot_size, page->zone);
}

void misuse_check_zone_alive(const struct zone *zone)
{
    if (!atomic_load_explicit(&zone->alive, memory_order_relaxed))
        report_fatal("zonealloc: use of destroyed zone %p\n", &zone->table);
}
