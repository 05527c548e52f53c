#include "model.h"

#include "assertions.h"
#include "block_steps.h"
#include "fake_kernel.h"
#include "zones.h"

static bool count_block(void *block, size_t size, void *context)
{
    zonealloc_statistics_t *total = context;
    (void)block;
    total->live_blocks++;
    total->live_bytes += size;
    return true;
}

/* The caller has the zone to itself. */
static void audit(model_t *model, model_zone_t *zone)
{
    zonealloc_statistics_t expected = {0};
    for (place_t *place = zone->places; place < zone->places + model->place_count; place++) {
        if (place->block) {
            verify_place(zone, place);
            count_block(place->block, place->size, &expected);
        }
    }
    size_t exits_ended = atomic_load_explicit(&model->exits_ended, memory_order_acquire);
    zonealloc_statistics_t reported = statistics_of(zone->zone);
    zonealloc_statistics_t walked = {0};
    assert_true(zonealloc_walk(zone->zone, count_block, &walked));
    assert_true(malloc_zone_check(zone->zone));
    if (model->exits_begun != exits_ended)
        return;
    assert_int_equal(reported.live_blocks, expected.live_blocks);
    assert_int_equal(reported.live_bytes, expected.live_bytes);
    assert_in_range(reported.committed_bytes, reported.live_bytes, reported.peak_bytes);
    assert_int_equal(walked.live_blocks, expected.live_blocks);
    assert_int_equal(walked.live_bytes, expected.live_bytes);
}

static void forget_blocks(const model_t *model, model_zone_t *zone)
{
    for (size_t index = 0; index < model->place_count; index++)
        zone->places[index].block = NULL;
}

static void free_blocks(const model_t *model, model_zone_t *zone)
{
    for (size_t index = 0; index < model->place_count; index++)
        zonealloc_free(zone->places[index].block);
    forget_blocks(model, zone);
}

static void replace_zone(const model_t *model, model_zone_t *zone)
{
    malloc_destroy_zone(zone->zone);
    forget_blocks(model, zone);
    zone->limit = SIZE_MAX;
    while (!(zone->zone = malloc_create_zone(0, 0)))
        assert_true(model->with_shortages);
}

static void take_exclusive_step(model_t *model, model_zone_t *zone, choices_t *choices)
{
    bool is_lasting = zone < model->zones + MODEL_LASTING_ZONES;
    audit(model, zone);
    size_t kind = choose(choices, 8);
    if (kind < 2 && !is_lasting) {
        replace_zone(model, zone);
    } else if (kind == 2 && !is_lasting) {
        assert_true(zonealloc_reset(zone->zone));
        forget_blocks(model, zone);
    } else if (kind == 3) {
        free_blocks(model, zone);
    } else if (kind < 7 && model->with_shortages) {
        zone->limit = kind == 4 ? (size_t)4096 << choose(choices, 16) : SIZE_MAX;
        assert_true(zonealloc_set_limit(zone->zone, zone->limit));
    }
}

/* What may be done while other threads are busy in the zone. */
static void take_upkeep_step(const model_t *model, model_zone_t *zone, choices_t *choices)
{
    zonealloc_statistics_t walked = {0};
    switch (choose(choices, 8)) {
    case 0:
        malloc_zone_pressure_relief(zone->zone, choose(choices, 3) * MIB);
        break;
    case 1:
        malloc_zone_pressure_relief(NULL, 0);
        break;
    case 2:
        assert_at_most(statistics_of(zone->zone).live_blocks, UINT32_MAX);
        break;
    case 3:
        assert_true(zonealloc_walk(zone->zone, count_block, &walked));
        break;
    case 4:
        assert_true(malloc_zone_check(zone->zone));
        break;
    case 5:
        if (model->with_shortages) {
            unsigned calls = 1 + choose(choices, ALL_CALLS);
            size_t allowed = choose(choices, 4);
            fake_kernel_refuse(calls, allowed, 1 + choose(choices, 8));
        }
        break;
    default:
        fake_kernel_advance_clock(20 * choose(choices, 256));
    }
}

void model_step(model_t *model, choices_t *choices)
{
    model_zone_t *zone = &model->zones[choose(choices, MODEL_ZONE_COUNT)];
    /* Whole-zone steps cost in proportion to the number of places, so they are that much rarer. */
    size_t kind = choose(choices, 16 + model->place_count / 4);
    if (kind == 1) {
        pthread_rwlock_wrlock(&zone->lock);
        take_exclusive_step(model, zone, choices);
    } else {
        pthread_rwlock_rdlock(&zone->lock);
        if (kind == 2 || kind == 3)
            take_upkeep_step(model, zone, choices);
        else
            take_block_step(model, zone, choices);
    }
    pthread_rwlock_unlock(&zone->lock);
}

void model_start(model_t *model)
{
    for (model_zone_t *zone = model->zones; zone < model->zones + MODEL_ZONE_COUNT; zone++) {
        pthread_rwlock_init(&zone->lock, NULL);
        zone->zone = zone == model->zones ? malloc_default_zone() : create_zone();
        zone->limit = SIZE_MAX;
    }
}

void model_finish(model_t *model)
{
    fake_kernel_stop_refusing();
    for (model_zone_t *zone = model->zones; zone < model->zones + MODEL_ZONE_COUNT; zone++) {
        audit(model, zone);
        free_blocks(model, zone);
        expect_empty(zone->zone);
        zonealloc_set_limit(zone->zone, SIZE_MAX);
        if (zone != model->zones)
            malloc_destroy_zone(zone->zone);
        pthread_rwlock_destroy(&zone->lock);
    }
    assert_true(malloc_zone_check(NULL));
}
