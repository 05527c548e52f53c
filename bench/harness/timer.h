/* Times one piece of work. timer_benchmark.cc does it with google-benchmark; timer_absent.c stands
 * in for it in a cross build, whose instructions are counted and whose time means nothing. */
#ifndef BENCH_TIMER_H
#define BENCH_TIMER_H

#ifdef __cplusplus
extern "C" {
#endif

/* Calls each function once. Returns the wall time of `measured` in seconds, or 0 with no timer. */
double timer_run(void (*set_up)(void), void (*measured)(void));

#ifdef __cplusplus
}
#endif

#endif
