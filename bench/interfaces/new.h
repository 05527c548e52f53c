/* C++'s operator new and sized operator delete: the calls that g++ makes for `new` and `delete`. */
#include <stddef.h>

void *operator_new(size_t size) __asm__("_Znwm");
void operator_delete(void *block, size_t size) __asm__("_ZdlPvm");

#define BLOCKS_ARE_ZEROED false
#define BLOCK_ALLOCATE(size, serial) operator_new(size)
#define BLOCK_RELEASE(block, size) operator_delete(block, size)
