/* objc_msgSend and its forms for arm64. They keep every argument register, and x8, which points at
 * a result in memory. method_cache.h has the rules that let them read the cache without a lock. */
#include "entry.inc"
#include "layout.h"

/* Sends x1 to x0, starting at the class in x15. */
.macro SEND
/* ThreadSanitizer cannot see these loads, so it gets the same search in C. */
#ifndef ZONEOBJC_SEND_THROUGH_C
    /* A plain load will do: the address of each load below depends on it, which orders them after
     * it. Its partner is the release in method_cache.c's grow. */
    ldr x10, [x15, #CLASS_CACHE_OFFSET]
    ldr w11, [x10], #CACHE_BUCKETS_OFFSET
    and x12, x1, x11
1:  add x13, x10, x12
    /* Acquire: pairs with the release of the key in method_cache.c's fill. The branch alone would
     * not keep the load of the implementation, or the method's own loads, after this one. */
    ldar x9, [x13]
    cmp x9, x1
    b.ne 2f
    /* Acquire: pairs with the release of the implementation in fill. */
    add x13, x13, #BUCKET_IMP_OFFSET
    ldar x17, [x13]
    br x17

2:  add x12, x12, #BUCKET_SIZE
    and x12, x12, x11
    cbnz x9, 1b
#endif
    b send_miss
.endm

    .text
    .hidden dispatch_cache_miss

/* The size of a result in memory is unknown here: for nil, the compiler clears it. */
ENTRY objc_msgSend
    cbz x0, 9f
    ldr x15, [x0]
    and x15, x15, #ISA_CLASS_MASK
    SEND
9:  mov x1, #0
.irp result, v0, v1, v2, v3
    movi \result\().2d, #0
.endr
    ret
END objc_msgSend

ENTRY objc_msgSendSuper
    ldp x0, x15, [x0]
    SEND
END objc_msgSendSuper

ENTRY objc_msgSendSuper2
    ldp x0, x15, [x0]
    ldr x15, [x15, #CLASS_SUPERCLASS_OFFSET]
    SEND
END objc_msgSendSuper2

#define FRAME_SIZE 224

/* `pair` is stp or ldp, and `single` is str or ldr. */
.macro MOVE_ARGUMENTS pair, single
    \pair q0, q1, [sp, #16]
    \pair q2, q3, [sp, #48]
    \pair q4, q5, [sp, #80]
    \pair q6, q7, [sp, #112]
    \pair x0, x1, [sp, #144]
    \pair x2, x3, [sp, #160]
    \pair x4, x5, [sp, #176]
    \pair x6, x7, [sp, #192]
    \single x8, [sp, #208]
.endm

/* Asks dispatch_cache_miss about the class in x15, and jumps to the method. */
    .type send_miss, %function
    .p2align 4
send_miss:
    .cfi_startproc
    stp x29, x30, [sp, #-FRAME_SIZE]!
    .cfi_def_cfa_offset FRAME_SIZE
    .cfi_offset x29, -FRAME_SIZE
    .cfi_offset x30, -FRAME_SIZE + 8
    mov x29, sp
    MOVE_ARGUMENTS stp, str
    mov x2, x15
    bl dispatch_cache_miss
    mov x17, x0
    MOVE_ARGUMENTS ldp, ldr
    ldp x29, x30, [sp], #FRAME_SIZE
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    br x17
END send_miss

    .section .note.GNU-stack, "", %progbits
