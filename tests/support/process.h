/* Child processes with a time limit, and what they wrote. Nothing here uses the heap. */
#ifndef TESTS_PROCESS_H
#define TESTS_PROCESS_H

#include <stddef.h>

typedef struct {
    int status; /* as waitpid gives it */
    const char *output;
    const char *errors;
} outcome_t;

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

outcome_t run_in_child(void (*body)(void *context), void *context);

/* In both, `setting` is NAME=value for the environment, or NULL. A program of this build runs
 * under the emulator when there is one; a tool is found on PATH. */
outcome_t run_built_program(const char *const arguments[], const char *setting);
outcome_t run_tool(const char *const arguments[], const char *setting);

/* Zeroed memory that stays shared with the children forked afterwards. */
void *share_with_children(size_t size);

void expect_success(outcome_t outcome);
void expect_text(const char *text, const char *part);

#endif
