/* Zones that the caller fills in and registers, of every version. */
#include "arena_zone.h"
#include "harness.h"
#include "platform.h"
#include "workers.h"
#include "zones.h"

#include <signal.h>
#include <sys/wait.h>

typedef void arena_test_t(malloc_zone_t *zone, arena_calls_t *calls);

static bool has_optional_slots;

static bool has_slot_of(const malloc_zone_t *zone, unsigned version)
{
    return has_optional_slots && zone->version >= version;
}

static void for_each_kind_of_arena(arena_test_t *test)
{
    for (unsigned kind = 2 * 3; kind < 2 * 16; kind++) {
        has_optional_slots = kind % 2;
        malloc_zone_t *zone = arena_create(kind / 2, has_optional_slots);
        malloc_zone_register(zone);
        test(zone, arena_calls(zone));
        malloc_destroy_zone(zone);
        assert_int_equal(arena_calls(zone)->destroy, 1);
        assert_int_equal(malloc_num_zones, 1);
        arena_make_inaccessible(zone);
    }
}

/* A test that runs once for each version, with and without the optional slots. */
#define ARENA_TEST(name)                                                                           \
    static arena_test_t name##_in;                                                                 \
    TEST(name)                                                                                     \
    {                                                                                              \
        for_each_kind_of_arena(name##_in);                                                         \
    }                                                                                              \
    static void name##_in(malloc_zone_t *zone, arena_calls_t *calls)

ARENA_TEST(the_required_callbacks_run)
{
    void *block = malloc_zone_malloc(zone, 40);
    expect_block(zone, block, 40);
    expect_block(zone, malloc_zone_calloc(zone, 4, 10), 40);
    expect_block(zone, malloc_zone_valloc(zone, 40), 40);
    malloc_zone_free(zone, malloc_zone_realloc(zone, block, 80));
    malloc_zone_free(zone, NULL);
    assert_true(calls->malloc == 1 && calls->calloc == 1 && calls->valloc == 1);
    assert_true(calls->realloc == 1 && calls->free == 2);
}

ARENA_TEST(plain_free_and_realloc_find_the_zone)
{
    void *block = malloc_zone_malloc(zone, 40);
    write_sequence(block, 40);
    block = zonealloc_realloc(block, 400);
    expect_block(zone, block, 400);
    expect_sequence(block, 40);
    assert_fails_with(ENOMEM, zonealloc_realloc(block, MIB));
    zonealloc_free(block);
    assert_int_equal(calls->free_definite_size, has_slot_of(zone, 6));
    assert_int_equal(calls->free, !has_slot_of(zone, 6));
    assert_null(malloc_zone_from_ptr(block));
}

ARENA_TEST(optional_callbacks_run_only_where_they_exist)
{
    assert_int_equal(malloc_zone_memalign(zone, 64, 40) != NULL, has_slot_of(zone, 5));
    assert_int_equal(malloc_zone_pressure_relief(zone, 0),
                     has_slot_of(zone, 8) ? ARENA_BYTES_RELIEVED : 0);
    assert_int_equal(malloc_zone_claimed_address(zone, &zone), !has_slot_of(zone, 10));
    assert_int_equal(malloc_claimed_address(&zone), !has_slot_of(zone, 10));
    assert_false(malloc_zone_claimed_address(zone, NULL));

    void *blocks[3];
    assert_int_equal(malloc_zone_batch_malloc(zone, 16, blocks, 3), has_optional_slots ? 3 : 0);
    for (size_t index = 0; index < 3; index++)
        blocks[index] = malloc_zone_malloc(zone, 16);
    malloc_zone_batch_free(zone, blocks, 3);
    assert_int_equal(calls->batch_free, has_optional_slots);
    assert_int_equal(calls->free, has_optional_slots ? 0 : 3);
}

ARENA_TEST(options_fall_back_on_the_older_callbacks)
{
    const malloc_zone_malloc_options_t clear = MALLOC_ZONE_MALLOC_OPTION_CLEAR;
    expect_block(zone, malloc_zone_malloc_with_options(zone, 0, 64, 0), 64);
    expect_filled(malloc_zone_malloc_with_options(zone, 0, 64, clear), 64, 0);
    void *aligned = malloc_zone_malloc_with_options(zone, 256, 256, clear);
    if (has_slot_of(zone, 5)) {
        assert_aligned(aligned, 256);
        expect_filled(aligned, 256, 0);
    } else {
        assert_null(aligned);
    }
    assert_int_equal(calls->malloc_with_options, has_slot_of(zone, 15) ? 3 : 0);
}

ARENA_TEST(inspecting_all_zones_reaches_it)
{
    malloc_statistics_t statistics;
    malloc_zone_statistics(NULL, &statistics);
    assert_int_equal(statistics.blocks_in_use, ARENA_BLOCKS_IN_USE);
    assert_true(malloc_zone_check(NULL));
    arena_fail_checks(zone);
    assert_false(malloc_zone_check(NULL));
    malloc_zone_print(zone, false);
    malloc_zone_log(NULL, NULL);
    malloc_zone_pressure_relief(NULL, 0);
    assert_true(calls->check == 2 && calls->print == 1 && calls->log == 1);
    assert_int_equal(calls->pressure_relief, has_slot_of(zone, 8));
}

ARENA_TEST(it_can_be_named)
{
    (void)calls;
    char name[] = "arena";
    malloc_set_zone_name(zone, "first name");
    malloc_set_zone_name(zone, name);
    name[0] = 'X';
    assert_string_equal(malloc_get_zone_name(zone), "arena");
}

static void expect_unlocked_in_child(void *context)
{
    malloc_zone_t *zone = context;
    assert_int_equal(arena_calls(zone)->force_lock, 1);
    assert_int_equal(arena_calls(zone)->reinit_lock, zone->version >= 9);
    assert_int_equal(arena_calls(zone)->force_unlock, zone->version < 9);
    zonealloc_free(malloc_zone_malloc(zone, 16));
}

ARENA_TEST(fork_locks_and_unlocks_it)
{
    expect_success(run_in_child(expect_unlocked_in_child, zone));
    assert_true(calls->force_lock == 1 && calls->force_unlock == 1 && calls->reinit_lock == 0);
}

static bool visit_nothing(void *block, size_t size, void *context)
{
    fail_msg("visited %p of %zu bytes with %p", block, size, context);
    return false;
}

ARENA_TEST(the_extensions_refuse_it)
{
    zonealloc_statistics_t statistics;
    void *block = malloc_zone_malloc(zone, 16);
    assert_false(zonealloc_reset(zone));
    assert_false(zonealloc_set_limit(zone, 0));
    assert_false(zonealloc_statistics(zone, &statistics));
    assert_false(zonealloc_class_statistics(zone, 0, &statistics));
    assert_false(zonealloc_walk(zone, visit_nothing, NULL));
    expect_block(zone, block, 16);
    assert_int_equal(calls->free, 0);
}

TEST(a_name_that_the_caller_put_in_the_table_is_not_freed)
{
    malloc_zone_t *zone = arena_create(8, false);
    zone->zone_name = "a literal";
    malloc_zone_register(zone);
    malloc_set_zone_name(zone, "a copy");
    assert_string_equal(malloc_get_zone_name(zone), "a copy");
    malloc_destroy_zone(zone);
    expect_empty(malloc_default_zone());
}

TEST(relief_of_all_zones_stops_once_the_goal_is_met)
{
    malloc_zone_t *first = arena_create(8, true);
    malloc_zone_t *second = arena_create(8, true);
    malloc_zone_register(first);
    malloc_zone_register(second);
    assert_at_least(malloc_zone_pressure_relief(NULL, ARENA_BYTES_RELIEVED), ARENA_BYTES_RELIEVED);
    assert_int_equal(arena_calls(second)->pressure_relief, 0);
    assert_at_least(malloc_zone_pressure_relief(NULL, 0), 2 * ARENA_BYTES_RELIEVED);
}

static void pass_unknown_option(void *zone)
{
    malloc_zone_malloc_with_options(zone, 0, 16, 0x100);
}

TEST(an_unknown_option_aborts_when_the_zone_has_no_callback_for_it)
{
    outcome_t outcome = run_in_child(pass_unknown_option, arena_create(10, true));
    assert_true(WIFSIGNALED(outcome.status) && WTERMSIG(outcome.status) == SIGABRT);
    expect_text(outcome.errors, "zonealloc: ");
}

static malloc_zone_t *lasting_zone;
static atomic_bool churn_is_over;

static void look_up_until_told(void *block)
{
    while (!churn_is_over) {
        assert_ptr_equal(malloc_zone_from_ptr(block), lasting_zone);
        assert_int_equal(malloc_size(&block), 0);
        zonealloc_free(zonealloc_malloc(SLOT_SIZE));
    }
}

/* The lasting zone is registered last each time, so that unregistering moves it mid-lookup. */
TEST(unregistering_waits_for_lookups_and_hides_no_other_zone_from_them)
{
    enum { PASSING = 8 };
    worker_t lookers[2];
    for (size_t index = 0; index < LENGTH_OF(lookers); index++)
        worker_start(&lookers[index]);
    for (size_t round = 0; round < scaled(100); round++) {
        malloc_zone_t *passing[PASSING];
        for (size_t index = 0; index < PASSING; index++)
            malloc_zone_register(passing[index] = arena_create(4, false));
        malloc_zone_register(lasting_zone = arena_create(4, false));
        void *block = malloc_zone_malloc(lasting_zone, 16);
        churn_is_over = false;
        for (size_t index = 0; index < LENGTH_OF(lookers); index++)
            worker_post(&lookers[index], look_up_until_told, block);
        for (size_t index = PASSING; index-- > 0;) {
            malloc_zone_unregister(passing[index]);
            arena_make_inaccessible(passing[index]);
        }
        churn_is_over = true;
        for (size_t index = 0; index < LENGTH_OF(lookers); index++)
            worker_wait(&lookers[index]);
        worker_run(&lookers[0], zonealloc_free, block);
        assert_int_equal(arena_calls(lasting_zone)->free, 1);
        malloc_zone_unregister(lasting_zone);
    }
    for (size_t index = 0; index < LENGTH_OF(lookers); index++)
        worker_stop(&lookers[index]);
}

static malloc_zone_t *inner_zone;

static size_t destroy_inner_zone(malloc_zone_t *zone, size_t goal)
{
    (void)zone;
    (void)goal;
    malloc_destroy_zone(inner_zone);
    return 0;
}

TEST(a_callback_may_destroy_a_built_in_zone)
{
    malloc_zone_t *outer = arena_create(8, true);
    outer->pressure_relief = destroy_inner_zone;
    malloc_zone_register(outer);
    int32_t zone_count = malloc_num_zones;
    inner_zone = create_zone();
    malloc_zone_pressure_relief(NULL, 0);
    assert_int_equal(malloc_num_zones, zone_count);
}
