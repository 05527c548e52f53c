/* Asks each allocator whether it served the objects: linking a library does not prove that. The
 * build defines EXPECTED_ALLOCATOR, and links the peers' libraries only where one is expected. */
#include "objects.h"

#include <dlfcn.h>
#include <malloc.h>
#include <string.h>

enum { OBJECTS = 1000, OBJECT_SIZE = 208 };

static void *function_named(const char *name)
{
    void *function = dlsym(RTLD_DEFAULT, name);
    assert_non_null(function);
    return function;
}

static size_t zone_bytes(void)
{
    malloc_statistics_t statistics;
    malloc_zone_statistics(malloc_default_zone(), &statistics);
    return statistics.size_in_use;
}

static size_t system_bytes(void)
{
    void *libc = dlopen("libc.so.6", RTLD_LAZY | RTLD_NOLOAD);
    return ((struct mallinfo2(*)(void))dlsym(libc, "mallinfo2"))().uordblks;
}

static size_t jemalloc_bytes(void)
{
    int (*control)(const char *, void *, size_t *, void *, size_t) = function_named("mallctl");
    uint64_t allocated, freed;
    size_t size = sizeof allocated;
    assert_int_equal(control("thread.allocated", &allocated, &size, NULL, 0), 0);
    assert_int_equal(control("thread.deallocated", &freed, &size, NULL, 0), 0);
    return allocated - freed;
}

static bool add_block_size(void *heap, void *area, void *block, size_t size, void *total)
{
    (void)heap;
    (void)area;
    *(size_t *)total += block ? size : 0;
    return true;
}

static size_t mimalloc_bytes(void)
{
    void *(*default_heap)(void) = function_named("mi_heap_get_default");
    void (*collect)(bool) = function_named("mi_collect");
    bool (*visit)(void *, bool, void *, void *) = function_named("mi_heap_visit_blocks");
    size_t total = 0;
    collect(false);
    visit(default_heap(), true, add_block_size, &total);
    return total;
}

static size_t tcmalloc_bytes(void)
{
    int (*property)(const char *, size_t *) = function_named("MallocExtension_GetNumericProperty");
    size_t bytes;
    assert_true(property("generic.current_allocated_bytes", &bytes));
    return bytes;
}

static const struct {
    const char *name;
    size_t (*live_bytes)(void);
} allocators[] = {{"zone", zone_bytes},
                  {"system", system_bytes},
                  {"jemalloc", jemalloc_bytes},
                  {"mimalloc", mimalloc_bytes},
                  {"tcmalloc", tcmalloc_bytes}};

static size_t expected_allocators_bytes(void)
{
    size_t index = 0;
    while (strcmp(allocators[index].name, EXPECTED_ALLOCATOR) != 0)
        index++;
    return allocators[index].live_bytes();
}

static void expect_served(Class cls)
{
    static id objects[OBJECTS];
    objc_release(objc_alloc(cls));
    size_t before = expected_allocators_bytes();
    for (size_t index = 0; index < OBJECTS; index++)
        objects[index] = index % 2 ? objc_alloc(cls) : class_createInstance(cls, 0);
    assert_at_least(expected_allocators_bytes() - before, OBJECTS * OBJECT_SIZE * 9 / 10);
    assert_int_equal(malloc_zone_from_ptr(objects[0]) != NULL,
                     strcmp(EXPECTED_ALLOCATOR, "zone") == 0);
    for (size_t index = 0; index < OBJECTS; index++)
        objc_release(objects[index]);
    assert_at_most(expected_allocators_bytes(), before + OBJECTS * OBJECT_SIZE / 10);
}

TEST(the_chosen_allocator_serves_and_frees_objects)
{
    if (HAS_SHADOW_MEMORY && strcmp(EXPECTED_ALLOCATOR, "system") == 0)
        skip_test("the sanitizer stands in for the C library's allocator");
    assert_string_equal(zoneobjc_allocator_name(), EXPECTED_ALLOCATOR);
    Class cls = make_class(Nil, OBJECT_SIZE - sizeof(Class));
    expect_served(cls);
    objc_release(make_object(cls, RAW_IN_ZONE));
    objc_release(make_object(cls, NONPOINTER_IN_ZONE));
    expect_served(cls);
}
