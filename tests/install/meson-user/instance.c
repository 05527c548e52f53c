#include <objc/runtime.h>
#include <stdio.h>

int main(void)
{
    id object = class_createInstance(objc_getClass("NSObject"), 0);
    puts(class_getName(object_getClass(object)));
    object_dispose(object);
}
