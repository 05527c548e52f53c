#include "trial.h"

#include "assertions.h"
#include "platform.h"
#include "process.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

static const struct {
    const char *on_free;
    const char *on_realloc;
} phrases[] = {
    [FREED_POINTER] = {"double free", "realloc of freed block"},
    [INTERIOR_POINTER] = {"free of interior pointer", "realloc of interior pointer"},
    [UNALIGNED_POINTER] = {"free of unaligned pointer", "realloc of unaligned pointer"},
    [FOREIGN_POINTER] = {"free of foreign pointer", "realloc of foreign pointer"},
    [WRONG_ZONE] = {"wrong zone", "wrong zone"},
};
static const char no_zone_phrase[] = "in no zone";

typedef enum {
    ZONE_FREE,
    ZONE_REALLOC,
    BATCH_FREE,
    DEFINITE_SIZE_FREE,
    /* The rest name no zone. */
    PREFIXED_FREE,
    PREFIXED_REALLOC,
    LIBC_FREE,
    LIBC_REALLOC,
    ENTRY_COUNT,
} entry_t;

typedef struct {
    mistake_t mistake;
    preparation_t *prepare;
    size_t size;
    entry_t entry;
    bool from_other_thread;
    /* Alone on a new zone's first slab, or among many in the default zone. */
    bool in_new_zone;
    /* Set by the child. */
    void *pointer;
    malloc_zone_t *owner;
    malloc_zone_t *addressed_zone;
} trial_t;

static bool resizes(entry_t entry)
{
    return entry == ZONE_REALLOC || entry == PREFIXED_REALLOC || entry == LIBC_REALLOC;
}

/* Resizing asks for the size that the block has, which a careless realloc grants unchecked. */
static void commit_mistake(void *context)
{
    trial_t *trial = context;
    malloc_zone_t *zone = trial->addressed_zone;
    void *pointer = trial->pointer;
    switch (trial->entry) {
    case ZONE_FREE:
        malloc_zone_free(zone, pointer);
        break;
    case ZONE_REALLOC:
        pointer = malloc_zone_realloc(zone, pointer, trial->size);
        break;
    case BATCH_FREE:
        malloc_zone_batch_free(zone, &pointer, 1);
        break;
    case DEFINITE_SIZE_FREE:
        zone->free_definite_size(zone, pointer, malloc_good_size(trial->size));
        break;
    case PREFIXED_FREE:
        zonealloc_free(pointer);
        break;
    case PREFIXED_REALLOC:
        pointer = zonealloc_realloc(pointer, 2 * trial->size);
        break;
    case LIBC_FREE:
        free(pointer);
        break;
    default:
        pointer = realloc(pointer, trial->size);
    }
    /* At once: a report that came only when the thread or the process exits would be too late. */
    _exit(EXIT_SUCCESS);
}

static void run_trial(void *context)
{
    trial_t *trial = context;
    worker_t threads[2];
    worker_start(&threads[0]);
    worker_start(&threads[1]);
    malloc_zone_t *bystander = create_zone();
    trial->owner = trial->in_new_zone ? create_zone() : malloc_default_zone();
    if (trial->in_new_zone)
        malloc_set_zone_name(trial->owner, "victim");

    group_t *neighbours = new_group(trial->owner, trial->size);
    neighbours->count = trial->in_new_zone ? 3 : neighbours->count / 2 + 2;
    for (size_t index = 0; index < neighbours->count; index++)
        neighbours->blocks[index] = malloc_zone_malloc(trial->owner, trial->size);
    void **middle = &neighbours->blocks[neighbours->count / 2];
    scene_t scene = {trial->owner, trial->size, *middle, neighbours, {&threads[0], &threads[1]}};
    *middle = NULL;

    trial->pointer = trial->prepare(&scene);
    trial->addressed_zone = trial->mistake == WRONG_ZONE ? bystander : trial->owner;
    worker_run(trial->from_other_thread ? &threads[0] : NULL, commit_mistake, trial);
}

static bool mentions_address(const char *report, const void *address)
{
    char text[32];
    snprintf(text, sizeof text, "%p", address);
    return strstr(report, text) != NULL;
}

static bool names_mistake(const trial_t *trial, const char *report, mistake_t mistake)
{
    if (!strstr(report,
                resizes(trial->entry) ? phrases[mistake].on_realloc : phrases[mistake].on_free))
        return false;
    if (mistake == FOREIGN_POINTER)
        return strstr(report, no_zone_phrase) != NULL;
    return mentions_address(report, trial->owner) &&
           strstr(report, trial->in_new_zone ? "\"victim\"" : "\"DefaultMallocZone\"");
}

static bool is_right_report(const trial_t *trial, const char *report)
{
    if (strncmp(report, "zonealloc: ", strlen("zonealloc: ")) != 0 ||
        !mentions_address(report, trial->pointer))
        return false;
    /* Nothing is remembered of a freed block whose memory has gone back to the kernel. */
    bool may_be_forgotten = trial->mistake == FREED_POINTER && trial->size == MAPPING_SIZE;
    return names_mistake(trial, report, trial->mistake) ||
           (may_be_forgotten && names_mistake(trial, report, FOREIGN_POINTER));
}

static bool is_caught(trial_t *trial)
{
    outcome_t outcome = run_in_child(run_trial, trial);
    if (WIFSIGNALED(outcome.status) && WTERMSIG(outcome.status) == SIGABRT &&
        is_right_report(trial, outcome.errors))
        return true;
    printf("size %zu, entry %d, %s thread, %s zone: status %#x, report: %.*s\n", trial->size,
           trial->entry, trial->from_other_thread ? "other" : "owning",
           trial->in_new_zone ? "new" : "default", (unsigned)outcome.status,
           (int)strcspn(outcome.errors, "\n"), outcome.errors);
    return false;
}

void expect_caught(mistake_t mistake, preparation_t *prepare)
{
    /* Under these sanitizers the C library's names are not the drop-in's. */
    unsigned entries = HAS_SHADOW_MEMORY ? LIBC_FREE : ENTRY_COUNT;
    if (mistake == WRONG_ZONE)
        entries = PREFIXED_FREE;
    /* A stride that is prime to the number of variants samples each of them across the sizes. */
    unsigned stride = IS_EMULATED || HAS_SHADOW_MEMORY ? 13 : 5;
    if (getenv("MISUSE_EVERY_VARIANT"))
        stride = 1;
    trial_t *trial = share_with_children(sizeof *trial);
    unsigned number = 0;
    unsigned missed = 0;
    FOR_EACH_TIER(size) {
        /* The smallest blocks have no aligned address inside them. */
        if (mistake == INTERIOR_POINTER && size == 16)
            continue;
        for (unsigned variant = 0; variant < 4 * entries; variant++) {
            *trial = (trial_t){.mistake = mistake,
                               .prepare = prepare,
                               .size = size,
                               .entry = variant / 4,
                               .from_other_thread = variant & 1,
                               .in_new_zone = variant & 2};
            if (number++ % stride == 0)
                missed += !is_caught(trial);
        }
    }
    assert_int_equal(missed, 0);
}
