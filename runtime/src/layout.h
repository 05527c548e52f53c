/* The numbers that the assembly and the C have in common. The C asserts the offsets. */
#ifndef ZONEOBJC_LAYOUT_H
#define ZONEOBJC_LAYOUT_H

/* The class pointer's bits in an isa: every address that Linux hands out unless asked for a higher
 * one. That is 47 bits on x86-64 and 48 on arm64. */
#ifdef __x86_64__
#define ISA_CLASS_MASK 0x00007ffffffffff8
#else
#define ISA_CLASS_MASK 0x0000fffffffffff8
#endif

#define CLASS_SUPERCLASS_OFFSET 8
#define CLASS_CACHE_OFFSET 16
#define SUPER_CLASS_OFFSET 8 /* in struct objc_super */
#define CACHE_BUCKETS_OFFSET 16
#define BUCKET_SIZE 16
#define BUCKET_IMP_OFFSET 8

#endif
