/* The NAME=VALUE words of the command line. Workloads read them through harness.h. */
#ifndef BENCH_PARAMETERS_H
#define BENCH_PARAMETERS_H

void parameters_load(int count, char **words);

/* Ends the process if a word was never asked for: a misspelt name must not pass as a default. */
void parameters_refuse_unread(void);

#endif
