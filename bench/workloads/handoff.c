/* A producer makes objects of mixed sizes, and a consumer on another thread reads and frees them.
 * They travel through a ring in parcels, so that the queue costs little beside the allocator. */
#include "object.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>

enum { PARCEL_OBJECTS = 256, RING_PARCELS = 16, SPINS_BEFORE_YIELD = 4096, APART = 128 };

typedef struct {
    /* Counts of parcels. Each release store pairs with the other thread's acquire in wait_for. */
    alignas(APART) atomic_uint_fast64_t produced;
    alignas(APART) atomic_uint_fast64_t consumed;
    alignas(APART) object_t *ring[RING_PARCELS][PARCEL_OBJECTS];
    stream_t producer_stream;
    uint64_t consumer_checksum;
    pthread_t consumer;
} channel_t;

static void wait_for(atomic_uint_fast64_t *count, uint64_t least)
{
    for (unsigned spins = 1; atomic_load_explicit(count, memory_order_acquire) < least; spins++)
        if (spins % SPINS_BEFORE_YIELD == 0)
            sched_yield();
}

/* A parcel that starts with NULL is the last. */
static void *consume(void *state)
{
    channel_t *channel = state;
    stream_t stream = {0};
    for (uint64_t parcel = 0;; parcel++) {
        wait_for(&channel->produced, parcel + 1);
        object_t **objects = channel->ring[parcel % RING_PARCELS];
        if (!objects[0])
            break;
        for (unsigned index = 0; index < PARCEL_OBJECTS; index++)
            object_consume(&stream, objects[index]);
        atomic_store_explicit(&channel->consumed, parcel + 1, memory_order_release);
    }
    channel->consumer_checksum = stream.checksum;
    return NULL;
}

static void *prepare(uint64_t seed)
{
    channel_t *channel = scratch_memory(sizeof *channel);
    channel->producer_stream = stream_of_mixed_sizes(seed);
    if (pthread_create(&channel->consumer, NULL, consume, channel) != 0)
        fail(EXIT_CANNOT_RUN, "cannot start the consumer thread");
    return channel;
}

static uint64_t run(void *state, uint64_t operations)
{
    channel_t *channel = state;
    stream_t stream = channel->producer_stream;
    uint64_t parcel = channel->produced;
    uint64_t done = 0;
    for (; done < operations; done += PARCEL_OBJECTS) {
        if (parcel >= RING_PARCELS)
            wait_for(&channel->consumed, parcel - RING_PARCELS + 1);
        object_t **objects = channel->ring[parcel % RING_PARCELS];
        for (unsigned index = 0; index < PARCEL_OBJECTS; index++)
            objects[index] = object_create(&stream, index);
        atomic_store_explicit(&channel->produced, ++parcel, memory_order_release);
    }
    wait_for(&channel->consumed, parcel);
    channel->producer_stream = stream;
    return done;
}

static uint64_t finish(void *state)
{
    channel_t *channel = state;
    channel->ring[channel->produced % RING_PARCELS][0] = NULL;
    channel->produced++;
    pthread_join(channel->consumer, NULL);
    return channel->producer_stream.checksum + channel->consumer_checksum;
}

WORKLOAD(handoff, .prepare = prepare, .run = run, .finish = finish)
