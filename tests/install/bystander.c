/* Names no allocation function, so a linker is tempted to leave the drop-in out. */
#include <stdio.h>

int main(void)
{
    puts("only the C library allocates");
}
