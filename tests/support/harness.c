#include "harness.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CASE_LIMIT = 256, EXIT_SKIPPED = 77 };

static const char scenario_option[] = "--scenario";

typedef struct {
    const char *file;
    const char *name;
    case_body_t *body;
    bool is_test;
} case_t;

static case_t cases[CASE_LIMIT];
static size_t case_count;

void register_case(const char *file, const char *name, case_body_t *body, bool is_test)
{
    if (case_count == CASE_LIMIT)
        abort();
    cases[case_count++] = (case_t){basename(file), name, body, is_test};
}

void skip_test(const char *reason)
{
    printf("skipped: %s\n", reason);
    exit(EXIT_SKIPPED);
}

outcome_t run_scenario(case_body_t *scenario, const char *setting)
{
    char program[PATH_MAX] = {0};
    assert_true(readlink("/proc/self/exe", program, sizeof program - 1) > 0);
    const case_t *found = cases;
    while (found->body != scenario)
        found++;
    return run_built_program(ARGUMENTS(program, scenario_option, found->name), setting);
}

static void run_case(void *context)
{
    ((const case_t *)context)->body();
}

static void run_isolated(void **state)
{
    outcome_t outcome = run_in_child(run_case, *state);
    fputs(outcome.output, stdout);
    if (WIFEXITED(outcome.status) && WEXITSTATUS(outcome.status) == EXIT_SKIPPED)
        skip();
    expect_success(outcome);
}

static int run_named_scenario(const char *name)
{
    abort_on_failed_assertions();
    for (size_t index = 0; index < case_count; index++) {
        if (strcmp(cases[index].name, name) == 0) {
            cases[index].body();
            return EXIT_SUCCESS;
        }
    }
    return EXIT_FAILURE;
}

static bool has_stem(const char *file, const char *stem)
{
    return strcspn(file, ".") == strlen(stem) && strncmp(file, stem, strlen(stem)) == 0;
}

int main(int count, char **arguments)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (count == 3 && strcmp(arguments[1], scenario_option) == 0)
        return run_named_scenario(arguments[2]);

    static struct CMUnitTest tests[CASE_LIMIT];
    size_t test_count = 0;
    for (case_t *each = cases; each < cases + case_count; each++) {
        if (each->is_test && (count < 2 || has_stem(each->file, arguments[1])))
            tests[test_count++] = (struct CMUnitTest){each->name, run_isolated, NULL, NULL, each};
    }
    if (test_count == 0) {
        fprintf(stderr, "%s: no tests in a file of that name\n", arguments[0]);
        return EXIT_FAILURE;
    }
    if (count > 2)
        cmocka_set_test_filter(arguments[2]);
    int failures = _cmocka_run_group_tests(arguments[0], tests, test_count, NULL, NULL);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
