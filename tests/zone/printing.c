/* What the library writes when asked to. */
#include "harness.h"
#include "zones.h"

#include <stdio.h>
#include <string.h>

static const char *address_text(const void *address)
{
    static char text[32];
    snprintf(text, sizeof text, "%p", address);
    return text;
}

static const char *output_of(void (*body)(void *), void *context)
{
    outcome_t outcome = run_in_child(body, context);
    expect_success(outcome);
    return outcome.output;
}

static malloc_zone_t *create_named_zone(void)
{
    malloc_zone_t *zone = create_zone();
    malloc_set_zone_name(zone, "100%s printed");
    return zone;
}

static void print_briefly(void *zone)
{
    malloc_zone_print(zone, false);
}

static void print_verbosely(void *zone)
{
    malloc_zone_print(zone, true);
}

TEST(print_names_one_zone_or_all_and_says_more_when_verbose)
{
    malloc_zone_t *zone = create_named_zone();
    assert_non_null(malloc_zone_malloc(zone, 100));
    const char *brief = output_of(print_briefly, zone);
    expect_text(brief, "100%s printed");
    assert_null(strstr(brief, "DefaultMallocZone"));
    assert_true(strlen(output_of(print_verbosely, zone)) > strlen(brief));
    const char *all = output_of(print_briefly, NULL);
    expect_text(all, "100%s printed");
    expect_text(all, "DefaultMallocZone");
}

TEST(pointer_information_names_the_owner_on_standard_output)
{
    malloc_zone_t *zone = create_named_zone();
    void *block = malloc_zone_malloc(zone, 100);
    const char *owned = output_of(malloc_zone_print_ptr_info, block);
    expect_text(owned, address_text(block));
    expect_text(owned, address_text(zone));
    const char *foreign = output_of(malloc_zone_print_ptr_info, &block);
    expect_text(foreign, address_text(&block));
    assert_null(strstr(foreign, address_text(zone)));
}

static void log_one_block(void *block)
{
    malloc_zone_t *zone = malloc_zone_from_ptr(block);
    malloc_zone_log(zone, block);
    assert_non_null(malloc_zone_malloc(zone, 100));
    malloc_zone_free(zone, block);
    malloc_zone_log(zone, NULL);
    malloc_zone_free(zone, malloc_zone_malloc(zone, 100));
}

TEST(logging_an_address_reports_that_block_alone_until_it_is_switched_off)
{
    void *block = malloc_zone_malloc(create_zone(), 100);
    outcome_t outcome = run_in_child(log_one_block, block);
    expect_success(outcome);
    expect_text(outcome.errors, address_text(block));
    assert_string_equal(strchr(outcome.errors, '\n'), "\n");
}

static void print_each_conversion(void *unused)
{
    (void)unused;
    malloc_printf("%s|%d|%u|%x|%p|%c|%%\n", "text", -42, 42U, 0xbeefU, (void *)0x1230, 'c');
    malloc_printf("%ld|%lu|%zu|%llx\n", -5000000000L, 5000000000UL, SIZE_MAX, 1ULL << 40);
    malloc_printf("[%5d|%08x]\n", 42, 0xbeefU);
    malloc_printf("%y|%y\n", (size_t)100, 48 * MIB);
    expect_empty(malloc_default_zone());
}

TEST(malloc_printf_formats_like_printf_and_knows_byte_counts)
{
    outcome_t outcome = run_in_child(print_each_conversion, NULL);
    expect_success(outcome);
    expect_text(outcome.errors, "text|-42|42|beef|0x1230|c|%\n");
    expect_text(outcome.errors, "-5000000000|5000000000|18446744073709551615|10000000000\n");
    expect_text(outcome.errors, "[   42|0000beef]\n");
    expect_text(outcome.errors, "100 B");
    expect_text(outcome.errors, "48 MiB");
}

static void print_string(void *text)
{
    malloc_printf("%s", text);
}

TEST(malloc_printf_writes_a_long_string_whole)
{
    static char text[10000];
    memset(text, 'x', sizeof text - 1);
    expect_text(run_in_child(print_string, text).errors, text);
}

TEST(the_version_is_the_projects)
{
    assert_string_equal(zonealloc_version(), PROJECT_VERSION);
}
