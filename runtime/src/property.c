/* Introspection of declared properties. */
#include "class.h"
#include "fatal.h"
#include "runtime_lock.h"

#include <string.h>

/* From the end, so that a category's declaration hides the class's. */
static objc_property_t find_own_property(Class cls, const char *name)
{
    for (size_t index = cls->data->properties.count; index-- > 0;) {
        objc_property_t property = cls->data->properties.items[index];
        if (strcmp(property->name, name) == 0)
            return property;
    }
    return NULL;
}

objc_property_t class_getProperty(Class cls, const char *name)
{
    objc_property_t property = NULL;
    runtime_lock();
    for (; name && cls && !property; cls = cls->superclass)
        property = find_own_property(cls, name);
    runtime_unlock();
    return property;
}

objc_property_t *class_copyPropertyList(Class cls, unsigned *count)
{
    return class_export_list(cls ? &cls->data->properties : NULL, count);
}

const char *property_getName(objc_property_t property)
{
    return property ? property->name : NULL;
}

const char *property_getAttributes(objc_property_t property)
{
    return property ? property->attributes : NULL;
}

/* An attribute ends at a comma, but the encoding of a C++ template type has commas inside braces.
 */
static size_t attribute_length(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth || text[length] != ','); length++)
        depth += (text[length] == '{') - (text[length] == '}');
    return length;
}

char *property_copyAttributeValue(objc_property_t property, const char *attribute)
{
    if (!property || !attribute || strlen(attribute) != 1)
        return NULL;
    for (const char *text = property->attributes; *text; text += *text == ',') {
        size_t length = attribute_length(text);
        if (length && *text == *attribute)
            return allocated_or_fatal(strndup(text + 1, length - 1));
        text += length;
    }
    return NULL;
}
