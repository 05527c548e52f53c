#include "interface.h"

#include "classes.h"
#include "harness.h"

#include <pthread.h>

Class *classes_by_ivar_words;

static void make_classes(void)
{
    creation_start();
    uint64_t one_size = parameter("size", 48), largest = parameter("max", 256);
    uint64_t most_words = (one_size > largest ? one_size : largest) / 8;
    classes_by_ivar_words = scratch_memory((most_words + 1) * sizeof(Class));
    for (uint64_t words = most_words; words > 0; words--)
        classes_by_ivar_words[words] = class_of_kind("plain", sizeof(Class) + 8 * words);
}

void classes_by_ivar_words_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_classes);
}
