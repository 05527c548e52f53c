/* A fork can cut another thread's free off after it has marked the slot, before it tells the owner.
 */
#include "harness.h"
#include "remote.h"
#include "supply.h"

#include <zonealloc.h>

TEST(a_free_that_was_cut_off_leaves_no_mark_on_the_next_zone)
{
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    void *block = malloc_zone_malloc(zone, 64);
    struct page *page = supply_find_page(block);
    assert_int_equal(remote_free(page, page_slot_at(page, block)), REMOTE_NOTICE_DUE);
    malloc_destroy_zone(zone);

    zone = malloc_create_zone(0, 0);
    block = malloc_zone_malloc(zone, 64);
    assert_ptr_equal(supply_find_page(block), page);
    assert_int_equal(malloc_size(block), 64);
}
