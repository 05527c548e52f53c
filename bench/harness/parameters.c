#include "parameters.h"

#include "harness.h"

#include <ctype.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static int word_count;
static char **given_words;
static atomic_bool *was_read;

void parameters_load(int count, char **words)
{
    word_count = count;
    given_words = words;
    was_read = scratch_memory((count + 1) * sizeof *was_read);
}

void parameters_refuse_unread(void)
{
    for (int index = 0; index < word_count; index++)
        if (!was_read[index])
            fail(EXIT_CANNOT_RUN, "this workload takes no parameter %s", given_words[index]);
}

const char *text_parameter(const char *name, const char *fallback)
{
    size_t length = strlen(name);
    const char *value = fallback;
    for (int index = 0; index < word_count; index++) {
        if (strncmp(given_words[index], name, length) == 0 && given_words[index][length] == '=') {
            was_read[index] = true;
            value = given_words[index] + length + 1;
        }
    }
    return value;
}

uint64_t parameter(const char *name, uint64_t fallback)
{
    const char *text = text_parameter(name, NULL);
    if (!text)
        return fallback;
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno)
        fail(EXIT_CANNOT_RUN, "%s must be a whole number, not '%s'", name, text);
    return value;
}
