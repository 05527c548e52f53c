/* Waiting for a moment without giving up the processor. */
#ifndef ZONEOBJC_SPIN_H
#define ZONEOBJC_SPIN_H

/* A step is some tens of nanoseconds. */
static inline void spin_for(unsigned steps)
{
    while (steps--) {
#ifdef __x86_64__
        __builtin_ia32_pause();
#else
        __asm__ volatile("isb");
#endif
    }
}

#endif
