/* fork in a process whose other threads are inside the allocator. */
#include "blocks.h"
#include "harness.h"
#include "platform.h"
#include "subject.h"
#include "workers.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { THREAD_COUNT = 3, HELD_COUNT = 64 };

typedef struct {
    worker_t worker;
    void *heap;
    void *held[HELD_COUNT];
} churner_t;

static churner_t churners[THREAD_COUNT];
static atomic_bool forking_is_over;
static void *_Atomic passed_around[HELD_COUNT];

static size_t size_number(size_t number)
{
    return (size_t)24 << number % 15;
}

static void hold_blocks(void *context)
{
    churner_t *churner = context;
    churner->heap = create_side_heap();
    for (size_t index = 0; index < HELD_COUNT; index++) {
        size_t size = size_number(index);
        churner->held[index] = index % 2 ? malloc(size) : allocate_in(churner->heap, size);
        fill_block(churner->held[index], 24, tag_for(index));
    }
}

static void churn(void *context)
{
    churner_t *churner = context;
    for (size_t round = 0; !forking_is_over; round++) {
        void *heap = create_side_heap();
        free(allocate_in(heap, size_number(round)));
        destroy_side_heap(heap);
        void *block = round % 2 ? malloc(size_number(round)) : allocate_in(churner->heap, 64);
        free(atomic_exchange(&passed_around[round % HELD_COUNT], block));
    }
}

static void allocate_in_every_heap(void *unused)
{
    (void)unused;
    FOR_EACH_TIER(size) {
        free_chain(free, allocate_chain(malloc, size < MIB ? size : MIB, 64 * KIB));
        for (size_t index = 0; index < THREAD_COUNT; index++)
            fill_block(allocate_in(churners[index].heap, size), 16, 0);
    }
}

static void live_as_a_child(void *unused)
{
    for (size_t index = 0; index < HELD_COUNT; index++) {
        free(passed_around[index]);
        for (churner_t *churner = churners; churner < churners + THREAD_COUNT; churner++) {
            expect_filled(churner->held[index], 24, tag_for(index));
            free(churner->held[index]);
        }
    }
    allocate_in_every_heap(unused);
    /* qemu 7.2 aborts when the child of a threaded process starts a thread, under glibc too. */
    if (!IS_EMULATED)
        run_in_new_thread(allocate_in_every_heap, unused);
    expect_sound_heap();
    for (size_t index = 0; index < THREAD_COUNT; index++)
        destroy_side_heap(churners[index].heap);
}

static void allocate_in_handler(void)
{
    void *heap = create_side_heap();
    free(allocate_in(heap, 100));
    destroy_side_heap(heap);
    free(malloc(RUN_SIZE));
}

TEST(children_forked_amid_allocation_free_allocate_start_a_thread_and_exit)
{
    pthread_atfork(allocate_in_handler, allocate_in_handler, allocate_in_handler);
    for (churner_t *churner = churners; churner < churners + THREAD_COUNT; churner++) {
        worker_start(&churner->worker);
        worker_run(&churner->worker, hold_blocks, churner);
        worker_post(&churner->worker, churn, churner);
    }
    for (size_t round = 0; round < scaled(30); round++)
        expect_success(run_in_child(live_as_a_child, NULL));
    forking_is_over = true;
    for (churner_t *churner = churners; churner < churners + THREAD_COUNT; churner++) {
        worker_wait(&churner->worker);
        worker_stop(&churner->worker);
    }
    expect_sound_heap();
}

static int line_pipe[2];

static void read_line(void *stream)
{
    char *line = NULL;
    size_t capacity = 0;
    assert_true(getline(&line, &capacity, stream) > 0);
    free(line);
}

static void flush_every_stream(void *unused)
{
    (void)unused;
    fflush(NULL);
}

static void send_long_line_later(void *unused)
{
    (void)unused;
    static char line[3000];
    line[sizeof line - 1] = '\n';
    usleep(100000);
    assert_int_equal(write(line_pipe[1], line, sizeof line), sizeof line);
}

static void do_nothing(void *unused)
{
    (void)unused;
}

/* fork waits for the list of streams, the flusher holds that and waits for the reader's stream, and
 * the reader must allocate to finish. */
TEST(fork_lets_a_thread_finish_allocating_inside_stdio)
{
    assert_int_equal(pipe(line_pipe), 0);
    FILE *stream = fdopen(line_pipe[0], "r");
    job_t *const jobs[] = {read_line, flush_every_stream, send_long_line_later};
    worker_t workers[LENGTH_OF(jobs)];
    for (size_t index = 0; index < LENGTH_OF(jobs); index++) {
        worker_start(&workers[index]);
        worker_post(&workers[index], jobs[index], stream);
        usleep(20000);
    }
    expect_success(run_in_child(do_nothing, NULL));
    for (size_t index = 0; index < LENGTH_OF(jobs); index++) {
        worker_wait(&workers[index]);
        worker_stop(&workers[index]);
    }
}
