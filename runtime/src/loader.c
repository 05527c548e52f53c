/* Loads the Objective-C of an executable or shared library, from the constructor in image.h. */
#include "class.h"
#include "personality.h"
#include "protocol.h"
#include "realize.h"
#include "runtime_lock.h"
#include "selector.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

/* Each section is an array of pointers. */
#define FOR_EACH_SLOT(slot, section)                                                               \
    for (void **(slot) = (section).start; (slot) != (void **)(section).stop; (slot)++)

/* The runtime now points into the image, so dlclose must leave it mapped. dlopen is looked up
 * because a static program has nothing to pin, and naming it makes the linker warn there. */
static void pin_image(const void *address)
{
    Dl_info information;
    struct link_map *map;
    if (!dladdr1(address, &information, (void **)&map, RTLD_DL_LINKMAP) || !*map->l_name)
        return;
    void *(*reopen)(const char *, int) =
        (void *(*)(const char *, int))dlsym(RTLD_DEFAULT, "dlopen");
    if (reopen)
        reopen(map->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

static void register_contents(const struct zoneobjc_image *image)
{
    runtime_lock();
    FOR_EACH_SLOT(slot, image->selector_references)
        *slot = selector_intern(*slot);
    FOR_EACH_SLOT(slot, image->protocols)
        protocol_register(*slot);
    FOR_EACH_SLOT(slot, image->protocol_references)
        *slot = protocol_register(*slot);
    FOR_EACH_SLOT(slot, image->classes)
        class_realize(*slot);
    FOR_EACH_SLOT(slot, image->categories)
        category_attach(*slot);
    runtime_unlock();
}

/* +load is called, not sent: it is not inherited, a category's does not hide the class's, and it
 * does not cause +initialize. */
static void call_load(Class cls, const struct compiled_list *class_methods)
{
    for (size_t index = 0; index < compiled_count(class_methods); index++) {
        const struct compiled_method *method = compiled_entry(class_methods, index);
        if (strcmp(method->name, sel_getName(SELECTOR(load))) == 0)
            ((void (*)(Class, SEL))method->implementation)(cls, SELECTOR(load));
    }
}

static void load_class(Class cls)
{
    runtime_lock();
    bool was_called = cls->data->load_was_called;
    cls->data->load_was_called = true;
    runtime_unlock();
    if (was_called)
        return;
    if (cls->superclass)
        load_class(cls->superclass);
    call_load(cls, cls->metaclass->data->compiled->methods);
}

void zoneobjc_load_image(const struct zoneobjc_image *image)
{
    pin_image(image);
    personality_offer(image->cxx_personality);
    register_contents(image);
    FOR_EACH_SLOT(slot, image->classes_with_load)
        load_class(*slot);
    FOR_EACH_SLOT(slot, image->categories_with_load) {
        const struct compiled_category *category = *slot;
        if (category->cls) {
            load_class(category->cls);
            call_load(category->cls, category->class_methods);
        }
    }
}
