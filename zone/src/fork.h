/* Keeps the allocator whole across fork, by freezing every lock around it. In the child, the owners
 * of the other threads stay as they are, like those of sleeping threads. */
#ifndef ZONE_FORK_H
#define ZONE_FORK_H

void fork_register_handlers(void);

#endif
