/* objc_msgSend and its forms for x86-64. They keep every argument register, and al, and use only
 * r10 and r11. method_cache.h has the rules that let them read the cache without a lock; every
 * x86-64 load acquires, so each pairs with the release stores in method_cache.c. */
#include "entry.inc"
#include "layout.h"

/* Each of the three ways to name the class leaves it in r10. */
.macro CLASS_OF_receiver first
    movabs $ISA_CLASS_MASK, %r10
    and (\first), %r10
.endm

.macro CLASS_OF_super first
    mov SUPER_CLASS_OFFSET(\first), %r10
.endm

.macro CLASS_OF_super2 first
    CLASS_OF_super \first
    mov CLASS_SUPERCLASS_OFFSET(%r10), %r10
.endm

/* A method gets the receiver in place of the struct objc_super. */
.macro UNWRAP form, first
.ifnc \form, receiver
    mov (\first), \first
.endif
.endm

/* `first` holds the receiver or the struct objc_super. */
.macro SEND form, first, selector, miss
/* ThreadSanitizer cannot see these loads, so it gets the same search in C. */
#ifndef ZONEOBJC_SEND_THROUGH_C
    CLASS_OF_\form \first
    mov CLASS_CACHE_OFFSET(%r10), %r10
    mov (%r10), %r11d
    and \selector, %r11
    cmp \selector, CACHE_BUCKETS_OFFSET(%r10, %r11)
    jne 2f
1:  UNWRAP \form, \first
    jmp *CACHE_BUCKETS_OFFSET + BUCKET_IMP_OFFSET(%r10, %r11)

    /* This reads the key again. If the selector has just been put there, the search passes it and
     * ends as a miss, which is always safe. */
2:  cmpq $0, CACHE_BUCKETS_OFFSET(%r10, %r11)
    je 3f
    add $BUCKET_SIZE, %r11d
    and (%r10), %r11d
    cmp \selector, CACHE_BUCKETS_OFFSET(%r10, %r11)
    jne 2b
    jmp 1b
#endif
3:  CLASS_OF_\form \first
    UNWRAP \form, \first
    jmp \miss
.endm

/* Sends to an object, and goes on after the macro if that is nil. */
.macro SEND_UNLESS_NIL first, selector, miss
    test \first, \first
    jz 9f
    SEND receiver, \first, \selector, \miss
9:
.endm

/* SSE, the upper halves of ymm0-15, and the upper halves of zmm0-15. */
#define VECTOR_STATE 0x46
#define XSAVE_HEADER 512

/* Asks dispatch_cache_miss about the class in r10, and jumps to the method. */
.macro MISS name, receiver, selector
    .type \name, @function
    .p2align 4
\name:
    .cfi_startproc
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
.irp saved, rax, rdi, rsi, rdx, rcx, r8, r9
    push %\saved
.endr
    mov \receiver, %rdi
    mov \selector, %rsi

    mov dispatch_xsave_size(%rip), %r11
    test %r11, %r11
    jz 1f
    sub %r11, %rsp
    and $-64, %rsp
    xor %edx, %edx
.irp word, 0, 8, 16, 24, 32, 40, 48, 56
    mov %rdx, XSAVE_HEADER + \word(%rsp)
.endr
    mov $VECTOR_STATE, %eax
    xsave (%rsp)
    mov %r10, %rdx
    call dispatch_cache_miss
    mov %rax, %r11
    xor %edx, %edx
    mov $VECTOR_STATE, %eax
    xrstor (%rsp)
    jmp 2f

1:  sub $XSAVE_HEADER, %rsp
    and $-16, %rsp
    fxsave (%rsp)
    mov %r10, %rdx
    call dispatch_cache_miss
    mov %rax, %r11
    fxrstor (%rsp)

2:  lea -7 * 8(%rbp), %rsp
.irp saved, r9, r8, rcx, rdx, rsi, rdi, rax, rbp
    pop %\saved
.endr
    .cfi_def_cfa %rsp, 8
    .cfi_restore %rbp
    jmp *%r11
    END \name
.endm

    .text
    .hidden dispatch_cache_miss, dispatch_xsave_size

ENTRY objc_msgSend
    SEND_UNLESS_NIL %rdi, %rsi, send_miss
    xor %eax, %eax
    xor %edx, %edx
    xorps %xmm0, %xmm0
    xorps %xmm1, %xmm1
    ret
END objc_msgSend

ENTRY objc_msgSend_fpret
    SEND_UNLESS_NIL %rdi, %rsi, send_miss
    fldz
    ret
END objc_msgSend_fpret

ENTRY objc_msgSend_fp2ret
    SEND_UNLESS_NIL %rdi, %rsi, send_miss
    fldz
    fldz
    ret
END objc_msgSend_fp2ret

/* The result's size is unknown here: for nil, the compiler clears it. */
ENTRY objc_msgSend_stret
    SEND_UNLESS_NIL %rsi, %rdx, send_miss_stret
    mov %rdi, %rax
    ret
END objc_msgSend_stret

ENTRY objc_msgSendSuper
    SEND super, %rdi, %rsi, send_miss
END objc_msgSendSuper

ENTRY objc_msgSendSuper2
    SEND super2, %rdi, %rsi, send_miss
END objc_msgSendSuper2

ENTRY objc_msgSendSuper_stret
    SEND super, %rsi, %rdx, send_miss_stret
END objc_msgSendSuper_stret

ENTRY objc_msgSendSuper2_stret
    SEND super2, %rsi, %rdx, send_miss_stret
END objc_msgSendSuper2_stret

MISS send_miss, %rdi, %rsi
MISS send_miss_stret, %rsi, %rdx

    .section .note.GNU-stack, "", @progbits
