/* dlopen and dlclose, from a program that does not link the libraries. */
#include "blocks.h"
#include "harness.h"
#include "workers.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <string.h>
#include <zonealloc.h>

#define FIND(library, name) ((__typeof__(&(name)))find_symbol(library, #name))

static void *find_symbol(void *library, const char *name)
{
    void *symbol = dlsym(library, name);
    assert_non_null(symbol);
    return symbol;
}

static void *load(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        fail_msg("%s", dlerror());
    return library;
}

static void use_library(void *library)
{
    FOR_EACH_TIER(size) {
        void *block = FIND(library, zonealloc_calloc)(1, size);
        expect_filled(block, 16, 0);
        assert_at_least(FIND(library, malloc_size)(block), size);
        FIND(library, zonealloc_free)(block);
    }
}

TEST(threads_that_started_before_the_library_was_loaded_can_use_it)
{
    worker_t workers[4];
    for (size_t index = 0; index < LENGTH_OF(workers); index++)
        worker_start(&workers[index]);
    void *library = load(ZONEALLOC_LIBRARY);
    for (size_t index = 0; index < LENGTH_OF(workers); index++)
        worker_post(&workers[index], use_library, library);
    for (size_t index = 0; index < LENGTH_OF(workers); index++) {
        worker_wait(&workers[index]);
        worker_stop(&workers[index]);
    }
    assert_true(FIND(library, malloc_zone_check)(NULL));
}

static int add_thread_storage(struct dl_phdr_info *object, size_t size, void *total)
{
    (void)size;
    for (size_t index = 0; index < object->dlpi_phnum; index++) {
        if (object->dlpi_phdr[index].p_type == PT_TLS)
            *(size_t *)total += object->dlpi_phdr[index].p_memsz;
    }
    return 0;
}

TEST(the_libraries_take_a_few_words_of_static_thread_storage)
{
    size_t before = 0;
    size_t after = 0;
    dl_iterate_phdr(add_thread_storage, &before);
    load(OVERRIDE_LIBRARY);
    dl_iterate_phdr(add_thread_storage, &after);
    assert_in_range(after - before, 1, 8 * sizeof(void *));
}

static size_t count_free_keys(void)
{
    static pthread_key_t keys[PTHREAD_KEYS_MAX];
    size_t count = 0;
    while (pthread_key_create(&keys[count], NULL) == 0)
        count++;
    for (size_t index = 0; index < count; index++)
        pthread_key_delete(keys[index]);
    return count;
}

static void do_nothing(void *unused)
{
    (void)unused;
}

TEST(a_thread_can_exit_and_the_process_fork_after_dlclose_and_no_key_leaks)
{
    size_t free_keys = count_free_keys();
    for (int round = 0; round < 20; round++) {
        worker_t worker;
        worker_start(&worker);
        void *library = load(ZONEALLOC_LIBRARY);
        worker_run(&worker, use_library, library);
        assert_int_equal(dlclose(library), 0);
        worker_stop(&worker);
    }
    expect_success(run_in_child(do_nothing, NULL));
    assert_at_least(count_free_keys(), free_keys - 1);
}

static void expect_one_allocator(void *zones, void *override)
{
    void *block = FIND(override, calloc)(1, 100);
    assert_ptr_equal(FIND(zones, malloc_zone_from_ptr)(block), FIND(zones, malloc_default_zone)());
    FIND(zones, zonealloc_free)(block);
    block = FIND(zones, malloc_zone_malloc)(FIND(zones, malloc_create_zone)(0, 0), 100);
    FIND(override, free)(block);
    assert_int_equal(FIND(zones, malloc_size)(block), 0);
}

TEST(the_override_joins_a_library_that_was_loaded_before_it)
{
    void *zones = load(ZONEALLOC_LIBRARY);
    expect_one_allocator(zones, load(OVERRIDE_LIBRARY));
}

TEST(the_library_joins_an_override_that_was_loaded_before_it)
{
    void *override = load(OVERRIDE_LIBRARY);
    expect_one_allocator(load(ZONEALLOC_LIBRARY), override);
}

SCENARIO(load_library_under_the_drop_in)
{
    expect_one_allocator(load(ZONEALLOC_LIBRARY), RTLD_DEFAULT);
}

TEST(the_library_joins_a_preloaded_override)
{
    if (HAS_SHADOW_MEMORY)
        skip_test("the sanitizer replaces malloc");
    expect_success(run_scenario(load_library_under_the_drop_in, "LD_PRELOAD=" OVERRIDE_LIBRARY));
}
