#include "class_registry.h"

#include "class.h"
#include "fatal.h"
#include "runtime_lock.h"
#include "selector.h"
#include "table.h"

#include <stdio.h>

static struct table *classes_by_name;

Class class_registry_find(const char *name)
{
    return table_get(classes_by_name, name_find(name));
}

void class_registry_add(Class cls)
{
    const char *name = cls->data->name;
    if (table_get(classes_by_name, name))
        fprintf(stderr, "zoneobjc: two classes are named %s; objc_getClass gives the first\n",
                name);
    else
        table_set(&classes_by_name, name, cls);
}

void class_registry_remove(Class cls)
{
    table_unset(&classes_by_name, cls->data->name);
}

Class objc_getClass(const char *name)
{
    if (!name)
        return Nil;
    runtime_lock();
    Class cls = class_registry_find(name);
    if (cls && cls->data->under_construction)
        cls = Nil;
    runtime_unlock();
    return cls;
}

Class objc_lookUpClass(const char *name)
{
    return objc_getClass(name);
}

Class objc_getRequiredClass(const char *name)
{
    Class cls = objc_getClass(name);
    if (!cls)
        runtime_fatal("there is no class named %s", name ? name : "(null)");
    return cls;
}

Class objc_getMetaClass(const char *name)
{
    Class cls = objc_getClass(name);
    return cls ? cls->metaclass : Nil;
}

static struct pointer_list registered_classes(void)
{
    struct pointer_list classes = {0};
    runtime_lock();
    TABLE_FOR_EACH(struct table_pair, entry, classes_by_name) {
        Class cls = entry->value;
        if (!cls->data->under_construction)
            pointer_list_append(&classes, cls);
    }
    runtime_unlock();
    return classes;
}

int objc_getClassList(Class *classes, int capacity)
{
    struct pointer_list all = registered_classes();
    int count = (int)all.count;
    for (int index = 0; classes && index < count && index < capacity; index++)
        classes[index] = all.items[index];
    pointer_list_clear(&all);
    return count;
}

Class *objc_copyClassList(unsigned *count)
{
    struct pointer_list all = registered_classes();
    Class *classes = pointer_list_export(&all, count);
    pointer_list_clear(&all);
    return classes;
}
