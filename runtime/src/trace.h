/* Marks the steps of an allocation. Outside the tracing build the marks compile to nothing. */
#ifndef ZONEOBJC_TRACE_H
#define ZONEOBJC_TRACE_H

#ifdef ZONEOBJC_TRACE
#include <objc/zoneobjc.h>
#define TRACE_CLASS(step, cls) zoneobjc_trace_step(step, cls)
#else
#define TRACE_CLASS(step, cls) ((void)0)
#endif

#define TRACE(step) TRACE_CLASS(step, Nil)

#endif
