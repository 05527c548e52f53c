#include "ivar.h"

#include "instance_size.h"
#include "runtime_lock.h"

#include <string.h>

enum management { UNMANAGED, STRONG, WEAK };

/* The offsets of one class's strong or weak ivars. Each byte of a compiled layout holds a count of
 * words to skip, and then a count of words that are such ivars. */
struct layout_cursor {
    const uint8_t *next_byte;
    size_t offset;
    unsigned words_left;
};

static struct layout_cursor layout_start(Class cls, enum management kind)
{
    const struct compiled_class *compiled = cls->data->compiled;
    struct layout_cursor cursor = {NULL, word_align(cls->data->instance_start), 0};
    if (compiled && kind == STRONG && (compiled->flags & COMPILED_ARC))
        cursor.next_byte = compiled->strong_layout;
    if (compiled && kind == WEAK && (compiled->flags & (COMPILED_ARC | COMPILED_WEAK_WITHOUT_ARC)))
        cursor.next_byte = compiled->weak_layout;
    return cursor;
}

static bool layout_next(struct layout_cursor *cursor, size_t *offset)
{
    while (!cursor->words_left) {
        if (!cursor->next_byte || !*cursor->next_byte)
            return false;
        cursor->offset += (*cursor->next_byte >> 4) * sizeof(id);
        cursor->words_left = *cursor->next_byte++ & 0xf;
    }
    *offset = cursor->offset;
    cursor->offset += sizeof(id);
    cursor->words_left--;
    return true;
}

static id *variable_at(id object, size_t offset)
{
    return (id *)((char *)object + offset);
}

static enum management management_of(id object, Ivar ivar)
{
    for (Class cls = class_of(object); cls; cls = cls->superclass) {
        for (enum management kind = STRONG; kind <= WEAK; kind++) {
            struct layout_cursor cursor = layout_start(cls, kind);
            for (size_t offset; layout_next(&cursor, &offset);) {
                if (offset == *ivar->offset)
                    return kind;
            }
        }
    }
    return UNMANAGED;
}

void ivars_fix_copy(id copy, id original)
{
    for (Class cls = class_of(copy); cls; cls = cls->superclass) {
        struct layout_cursor strong = layout_start(cls, STRONG);
        for (size_t offset; layout_next(&strong, &offset);)
            objc_retain(*variable_at(copy, offset));
        struct layout_cursor weak = layout_start(cls, WEAK);
        for (size_t offset; layout_next(&weak, &offset);)
            objc_copyWeak(variable_at(copy, offset), variable_at(original, offset));
    }
}

id object_getIvar(id object, Ivar ivar)
{
    if (!object || !ivar)
        return nil;
    id *variable = variable_at(object, *ivar->offset);
    return management_of(object, ivar) == WEAK ? objc_loadWeak(variable) : *variable;
}

void object_setIvar(id object, Ivar ivar, id value)
{
    if (!object || !ivar)
        return;
    id *variable = variable_at(object, *ivar->offset);
    switch (management_of(object, ivar)) {
    case UNMANAGED:
        *variable = value;
        break;
    case STRONG:
        objc_storeStrong(variable, value);
        break;
    case WEAK:
        objc_storeWeak(variable, value);
        break;
    }
}

Ivar ivar_find_own(Class cls, const char *name)
{
    for (size_t index = 0; index < cls->data->ivars.count; index++) {
        Ivar ivar = cls->data->ivars.items[index];
        if (ivar->name && strcmp(ivar->name, name) == 0)
            return ivar;
    }
    return NULL;
}

Ivar class_getInstanceVariable(Class cls, const char *name)
{
    Ivar ivar = NULL;
    runtime_lock();
    for (; name && cls && !ivar; cls = cls->superclass)
        ivar = ivar_find_own(cls, name);
    runtime_unlock();
    return ivar;
}

Ivar *class_copyIvarList(Class cls, unsigned *count)
{
    return class_export_list(cls ? &cls->data->ivars : NULL, count);
}

const char *ivar_getName(Ivar ivar)
{
    return ivar ? ivar->name : NULL;
}

const char *ivar_getTypeEncoding(Ivar ivar)
{
    return ivar ? ivar->types : NULL;
}

ptrdiff_t ivar_getOffset(Ivar ivar)
{
    return ivar ? *ivar->offset : 0;
}
