/* A user's program: makes 50,000 objects of 48 bytes and 3 of 1 MiB, then prints how many bytes
 * were not zero, and its arguments. */
#include <stdio.h>
#include <stdlib.h>

static int last_byte_of_new_block(size_t size)
{
    unsigned char *block = calloc(1, size);
    int byte = block[size - 1];
    free(block);
    return byte;
}

int main(int argc, char **argv)
{
    int dirty = 0;
    for (int count = 0; count < 50000; count++)
        dirty += last_byte_of_new_block(48);
    for (int count = 0; count < 3; count++)
        dirty += last_byte_of_new_block(1 << 20);
    printf("%d\n", dirty);
    for (int word = 1; word < argc; word++)
        puts(argv[word]);
    return 0;
}
