#include "realize.h"

#include "class.h"
#include "class_registry.h"
#include "fatal.h"
#include "method.h"
#include "protocol.h"
#include "selector.h"

static void append_entries(struct pointer_list *target, const struct compiled_list *list)
{
    for (size_t index = 0; index < compiled_count(list); index++)
        pointer_list_append(target, compiled_entry(list, index));
}

static void attach_members(Class cls, const struct compiled_list *methods,
                           const struct compiled_list *properties,
                           const struct compiled_protocol_list *protocols)
{
    methods_attach(cls, methods);
    append_entries(&cls->data->properties, properties);
    protocols_attach(cls, protocols);
}

/* Moves a class's ivars past a superclass that has grown since the class was compiled, and returns
 * the distance. That is a multiple of the strictest alignment, so it keeps every alignment.
 * Offsets are written only if they change: clang makes them constant in NSObject's subclasses. */
static uint32_t slide_ivars(Class cls, const struct compiled_class *compiled)
{
    uint32_t inherited = cls->superclass ? cls->superclass->data->instance_size : 0;
    if (inherited <= compiled->instance_start)
        return 0;
    const struct pointer_list *ivars = &cls->data->ivars;
    uint32_t alignment_mask = sizeof(id) - 1; /* the ARC layouts count whole words */
    for (size_t index = 0; index < ivars->count; index++)
        alignment_mask |= (1u << ((Ivar)ivars->items[index])->log2_alignment) - 1;
    uint32_t slide = (inherited - compiled->instance_start + alignment_mask) & ~alignment_mask;
    for (size_t index = 0; index < ivars->count; index++)
        *((Ivar)ivars->items[index])->offset += slide;
    return slide;
}

static uint32_t flags_from(const struct compiled_class *compiled)
{
    if (compiled->flags & COMPILED_META)
        return CLASS_META;
    if (!(compiled->flags & COMPILED_HAS_CXX_STRUCTORS))
        return 0;
    return CLASS_HAS_CXX_DTOR |
           (compiled->flags & COMPILED_DESTRUCTOR_ONLY ? 0 : CLASS_HAS_CXX_CTOR);
}

static void realize_one(Class cls, Class nonmeta)
{
    const struct compiled_class *compiled = cls->compiled;
    if (!cls->superclass && !(compiled->flags & COMPILED_ROOT))
        runtime_fatal("the superclass of %s is missing", compiled->name);
    class_adopt(cls, nonmeta, name_intern(compiled->name), flags_from(compiled));
    cls->data->compiled = compiled;

    append_entries(&cls->data->ivars, compiled->ivars);
    uint32_t slide = slide_ivars(cls, compiled);
    cls->data->instance_start = compiled->instance_start + slide;
    class_set_instance_size(cls, compiled->instance_size + slide);

    attach_members(cls, compiled->methods, compiled->properties, compiled->protocols);
}

void class_realize(Class cls)
{
    if (class_flags(cls) & CLASS_REALIZED)
        return;
    if (cls->superclass)
        class_realize(cls->superclass);
    realize_one(cls, cls);
    realize_one(cls->metaclass, cls);
    class_registry_add(cls);
}

void category_attach(const struct compiled_category *category)
{
    Class cls = category->cls;
    if (!cls) /* weakly linked, and absent */
        return;
    class_realize(cls);
    attach_members(cls, category->instance_methods, category->instance_properties,
                   category->protocols);
    attach_members(cls->metaclass, category->class_methods, category->class_properties,
                   category->protocols);
}
