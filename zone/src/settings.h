/* The switches in the environment. */
#ifndef ZONE_SETTINGS_H
#define ZONE_SETTINGS_H

#include <stdatomic.h>

struct settings {
    atomic_bool scribble;
    atomic_bool statistics_at_exit;
    atomic_bool help;
};

extern struct settings settings;

/* Leaves the switches off in a setuid program, and before the C library has its environment. */
void settings_read(void);

void settings_print_help(void);

#endif
