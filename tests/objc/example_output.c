/* Runs examples/objc/person.m, and reads what it prints. */
#include "objects.h"

#include <string.h>

TEST(the_example_shows_the_path_the_sizes_and_the_isa)
{
    outcome_t outcome = run_built_program(ARGUMENTS(EXAMPLE_PATH), NULL);
    expect_success(outcome);
    expect_text(outcome.output, "First allocation:\n"
                                "  objc_alloc\n  callAlloc\n  message alloc\n"
                                "  +initialize of NSObject\n  +initialize of Person\n"
                                "  _objc_rootAlloc\n  callAlloc\n  _objc_rootAllocWithZone\n"
                                "  _class_createInstanceFromZone\n  calloc\n\n"
                                "Later allocation:\n"
                                "  objc_alloc\n  callAlloc\n  _objc_rootAllocWithZone\n"
                                "  _class_createInstanceFromZone\n  calloc\n\n");
    expect_text(outcome.output, "One object in three variables.");
    expect_text(outcome.output, "class_getInstanceSize  24\nrequested size         32\n");
    expect_text(outcome.output, strcmp(zoneobjc_allocator_name(), "zone") == 0
                                    ? "malloc_size            32\n"
                                    : "malloc_size            0,");
    expect_text(outcome.output, "(Person)\n  magic              0x3b\n");
    expect_text(outcome.output, "  extra_rc           1\n\nisa in a zone: 0x0000");
}
