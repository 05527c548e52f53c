/* A complete binary tree, `depth` levels of nodes of one size, is built from the root down and then
 * read and freed from the leaves up. */
#include "object.h"

enum { DEEPEST = 30 };

typedef struct node {
    object_t stamp;
    struct node *left;
    struct node *right;
} node_t;

typedef struct {
    stream_t stream;
    size_t node_size;
    uint64_t depth;
    uint64_t serial;
} forest_t;

static void *prepare(uint64_t seed)
{
    forest_t *forest = scratch_memory(sizeof *forest);
    forest->stream = stream_of_one_size(seed);
    size_t size = forest->stream.smallest;
    forest->node_size = size < sizeof(node_t) ? sizeof(node_t) : size;
    forest->depth = parameter("depth", 17);
    if (forest->depth == 0 || forest->depth > DEEPEST)
        fail(EXIT_CANNOT_RUN, "depth must be from 1 to %d", DEEPEST);
    return forest;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST. */
static node_t *build(forest_t *forest, uint64_t depth)
{
    node_t *node = (node_t *)object_of_size(&forest->stream, forest->node_size, forest->serial++);
    if (depth > 1) {
        node->left = build(forest, depth - 1);
        node->right = build(forest, depth - 1);
    }
    return node;
}

static void fell(forest_t *forest, node_t *node, uint64_t depth)
{
    if (depth > 1) {
        fell(forest, node->left, depth - 1);
        fell(forest, node->right, depth - 1);
    }
    object_consume(&forest->stream, &node->stamp);
}
/* NOLINTEND(misc-no-recursion) */

static uint64_t run(void *state, uint64_t operations)
{
    forest_t *forest = state;
    for (forest->serial = 0; forest->serial < operations;)
        fell(forest, build(forest, forest->depth), forest->depth);
    return forest->serial;
}

static uint64_t finish(void *state)
{
    return ((forest_t *)state)->stream.checksum;
}

WORKLOAD(tree, .prepare = prepare, .run = run, .finish = finish)
