/* Seeded runs of the model. MODEL_SEED picks other sequences, and MODEL_SCALE longer ones. */
#include "blocks.h"
#include "crew.h"
#include "harness.h"
#include "platform.h"

static size_t setting(const char *name)
{
    const char *value = getenv(name);
    return value ? strtoul(value, NULL, 10) : 1;
}

static void run_model(size_t place_count, size_t largest_size, bool with_shortages, crew_t crew)
{
    static model_t model;
    model.place_count = place_count;
    model.largest_size = largest_size;
    model.with_shortages = with_shortages;
    crew.seed = setting("MODEL_SEED");
    crew.shifts =
        (IS_EMULATED || HAS_SHADOW_MEMORY ? crew.shifts / 4 : crew.shifts) * setting("MODEL_SCALE");
    model_start(&model);
    run_crew(&model, crew);
    model_finish(&model);
}

static crew_t crew_of(size_t thread_count, size_t shifts, size_t steps_per_shift)
{
    return (crew_t){
        .thread_count = thread_count, .shifts = shifts, .steps_per_shift = steps_per_shift};
}

TEST(one_thread_at_a_time_over_every_tier)
{
    run_model(512, 128 * MIB, false, crew_of(1, 4, 1000));
}

TEST(four_threads_share_many_small_blocks)
{
    run_model(MODEL_MOST_PLACES, 1024, false, crew_of(4, 4, 2500));
}

TEST(four_threads_over_every_tier)
{
    run_model(1024, 8 * MIB, false, crew_of(4, 4, 600));
}

TEST(short_lived_threads_contend_for_a_few_blocks_and_zones)
{
    run_model(64, 256 * KIB, false, crew_of(LARGEST_CREW, 40, 60));
}

SCENARIO(run_with_shortages)
{
    run_model(256, 4 * MIB, true, crew_of(3, 4, 500));
}

TEST(limits_are_reached_and_system_calls_fail)
{
    run_with_shortages();
}

TEST(kernel_pages_are_16_kib)
{
    expect_success(run_scenario(run_with_shortages, "FAKE_PAGE_SIZE=16384"));
}

TEST(kernel_pages_are_64_kib)
{
    expect_success(run_scenario(run_with_shortages, "FAKE_PAGE_SIZE=65536"));
}

TEST(addresses_have_39_bits)
{
    if (HAS_SHADOW_MEMORY)
        skip_test("the sanitizer lays out the address space");
    expect_success(run_scenario(run_with_shortages, "FAKE_ADDRESS_BITS=39"));
}

TEST(blocks_are_scribbled_on)
{
    expect_success(run_scenario(run_with_shortages, "MallocScribble=1"));
}
