/* Pointers that must not be freed or resized. */
#include "harness.h"
#include "platform.h"
#include "trial.h"

#include <string.h>
#include <sys/mman.h>

#define MISUSE(name, mistake)                                                                      \
    static preparation_t prepare_##name;                                                           \
    TEST(name)                                                                                     \
    {                                                                                              \
        expect_caught(mistake, prepare_##name);                                                    \
    }                                                                                              \
    static void *prepare_##name(scene_t *scene)

MISUSE(a_block_that_its_owner_just_freed, FREED_POINTER)
{
    zonealloc_free(scene->block);
    return scene->block;
}

/* The first of the other threads is also the one that may go on to commit the mistake. */
MISUSE(a_block_that_another_thread_just_freed, FREED_POINTER)
{
    worker_run(scene->other_threads[0], zonealloc_free, scene->block);
    return scene->block;
}

MISUSE(a_block_that_a_third_thread_just_freed, FREED_POINTER)
{
    worker_run(scene->other_threads[1], zonealloc_free, scene->block);
    return scene->block;
}

MISUSE(a_block_that_was_freed_and_overwritten, FREED_POINTER)
{
    zonealloc_free(scene->block);
    if (scene->size < MAPPING_SIZE)
        memset(scene->block, 0x41, scene->size < KIB ? scene->size : KIB);
    return scene->block;
}

MISUSE(a_block_that_was_freed_before_all_its_neighbours, FREED_POINTER)
{
    zonealloc_free(scene->block);
    malloc_zone_batch_free(scene->zone, scene->neighbours->blocks, scene->neighbours->count);
    return scene->block;
}

MISUSE(a_block_that_realloc_moved, FREED_POINTER)
{
    size_t new_size = scene->size < MIB ? 4 * MIB : 16;
    void *moved = scene->block;
    for (; moved == scene->block; new_size *= 4)
        moved = zonealloc_realloc(moved, new_size);
    return scene->block;
}

MISUSE(a_pointer_just_inside_a_block, INTERIOR_POINTER)
{
    return scene->block + 16;
}

MISUSE(a_pointer_far_inside_a_block, INTERIOR_POINTER)
{
    size_t offset = 16;
    while (2 * offset < scene->size)
        offset *= 2;
    return scene->block + offset;
}

MISUSE(a_pointer_that_is_one_byte_off, UNALIGNED_POINTER)
{
    return scene->block + 1;
}

MISUSE(a_pointer_that_is_one_word_off, UNALIGNED_POINTER)
{
    return scene->block + 8;
}

MISUSE(a_pointer_into_the_stack, FOREIGN_POINTER)
{
    return (char *)scene - (uintptr_t)scene % 16;
}

MISUSE(a_pointer_into_static_data, FOREIGN_POINTER)
{
    static _Alignas(16) char data[16];
    (void)scene;
    return data;
}

MISUSE(a_pointer_into_inaccessible_memory, FOREIGN_POINTER)
{
    return mmap(NULL, scene->size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

MISUSE(a_block_that_is_given_to_another_zone, WRONG_ZONE)
{
    return scene->block;
}
