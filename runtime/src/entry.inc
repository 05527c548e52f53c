/* The start and end of an exported assembly function, which gets a cache line of its own. */
.macro ENTRY name
    .globl \name
    .type \name, %function
    .p2align 6
\name:
    .cfi_startproc
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm
