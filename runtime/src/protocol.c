#include "protocol.h"

#include "class.h"
#include "fatal.h"
#include "runtime_lock.h"
#include "selector.h"
#include "table.h"

#include <stdlib.h>

static struct table *protocols_by_name;
static Class class_of_protocols;

static struct compiled_protocol *record_of(Protocol *protocol)
{
    return (struct compiled_protocol *)protocol;
}

static size_t length_of(const struct compiled_protocol_list *list)
{
    return list ? list->count : 0;
}

static struct compiled_protocol *protocol_at(const struct compiled_protocol_list *list,
                                             size_t index)
{
    return ((struct compiled_protocol *const *)(list + 1))[index];
}

void protocols_start(Class protocol_class)
{
    class_of_protocols = protocol_class;
}

struct compiled_protocol *protocol_register(struct compiled_protocol *protocol)
{
    const char *name = name_intern(protocol->name);
    struct compiled_protocol *first = table_get(protocols_by_name, name);
    if (first)
        return first;
    protocol->isa = class_of_protocols;
    table_set(&protocols_by_name, name, protocol);
    return protocol;
}

static void append_protocols(struct pointer_list *target, const struct compiled_protocol_list *list)
{
    for (size_t index = 0; index < length_of(list); index++)
        pointer_list_append(target, protocol_register(protocol_at(list, index)));
}

void protocols_attach(Class cls, const struct compiled_protocol_list *list)
{
    append_protocols(&cls->data->protocols, list);
}

static bool conforms(const struct compiled_protocol *protocol, const char *name)
{
    if (strcmp(protocol->name, name) == 0)
        return true;
    for (size_t index = 0; index < length_of(protocol->adopted); index++) {
        if (conforms(protocol_at(protocol->adopted, index), name))
            return true;
    }
    return false;
}

/* Needs the runtime lock. */
static bool class_conforms(Class cls, Protocol *protocol)
{
    for (size_t index = 0; index < cls->data->protocols.count; index++) {
        if (conforms(cls->data->protocols.items[index], record_of(protocol)->name))
            return true;
    }
    return false;
}

Protocol *objc_getProtocol(const char *name)
{
    if (!name)
        return nil;
    runtime_lock();
    Protocol *protocol = table_get(protocols_by_name, name_find(name));
    runtime_unlock();
    return protocol;
}

BOOL class_conformsToProtocol(Class cls, Protocol *protocol)
{
    if (!cls || !protocol)
        return NO;
    runtime_lock();
    bool result = class_conforms(cls, protocol);
    runtime_unlock();
    return result;
}

BOOL class_addProtocol(Class cls, Protocol *protocol)
{
    if (!cls || !protocol)
        return NO;
    runtime_lock();
    bool is_new = !class_conforms(cls, protocol);
    if (is_new)
        pointer_list_append(&cls->data->protocols, protocol);
    runtime_unlock();
    return is_new;
}

Protocol **class_copyProtocolList(Class cls, unsigned *count)
{
    return class_export_list(cls ? &cls->data->protocols : NULL, count);
}

const char *protocol_getName(Protocol *protocol)
{
    return protocol ? record_of(protocol)->name : "nil";
}

BOOL protocol_isEqual(Protocol *left, Protocol *right)
{
    return left == right;
}

BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other)
{
    return protocol && other && conforms(record_of(protocol), record_of(other)->name);
}

Protocol **protocol_copyProtocolList(Protocol *protocol, unsigned *count)
{
    struct pointer_list adopted = {0};
    runtime_lock();
    append_protocols(&adopted, protocol ? record_of(protocol)->adopted : NULL);
    runtime_unlock();
    Protocol **copy = pointer_list_export(&adopted, count);
    pointer_list_clear(&adopted);
    return copy;
}

static struct objc_method_description describe(const struct compiled_method *method)
{
    return (struct objc_method_description){sel_registerName(method->name), (char *)method->types};
}

static const struct compiled_method *find_declaration(const struct compiled_protocol *protocol,
                                                      SEL selector, bool required, bool instance)
{
    const struct compiled_list *methods = protocol->methods[!required][!instance];
    for (size_t index = 0; index < compiled_count(methods); index++) {
        const struct compiled_method *method = compiled_entry(methods, index);
        if (strcmp(method->name, sel_getName(selector)) == 0)
            return method;
    }
    const struct compiled_method *found = NULL;
    for (size_t index = 0; !found && index < length_of(protocol->adopted); index++)
        found =
            find_declaration(protocol_at(protocol->adopted, index), selector, required, instance);
    return found;
}

struct objc_method_description protocol_getMethodDescription(Protocol *protocol, SEL selector,
                                                             BOOL required, BOOL instance_method)
{
    const struct compiled_method *method =
        protocol ? find_declaration(record_of(protocol), selector, required, instance_method)
                 : NULL;
    return method ? describe(method) : (struct objc_method_description){NULL, NULL};
}

struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol,
                                                                   BOOL required,
                                                                   BOOL instance_methods,
                                                                   unsigned *count)
{
    const struct compiled_list *methods =
        protocol ? record_of(protocol)->methods[!required][!instance_methods] : NULL;
    size_t length = compiled_count(methods);
    if (count)
        *count = (unsigned)length;
    if (!length)
        return NULL;
    struct objc_method_description *list = allocated_or_fatal(calloc(length + 1, sizeof *list));
    for (size_t index = 0; index < length; index++)
        list[index] = describe(compiled_entry(methods, index));
    return list;
}
