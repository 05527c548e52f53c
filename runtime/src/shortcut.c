#include "shortcut.h"

#include "method.h"
#include "selector.h"

static struct member {
    SEL selector;
    uint32_t flag;
    bool is_class_method;
    IMP original;
} members[] = {
    {SELECTOR(alloc), CLASS_DEFAULT_ALLOC, true, NULL},
    {SELECTOR(allocWithZone), CLASS_DEFAULT_ALLOC, true, NULL},
    {SELECTOR(new), CLASS_DEFAULT_NEW, true, NULL},
    {SELECTOR(init), CLASS_DEFAULT_INIT, false, NULL},
    {SELECTOR(dealloc), CLASS_DEFAULT_DEALLOC, false, NULL},
    {SELECTOR(retain), CLASS_DEFAULT_COUNTING, false, NULL},
    {SELECTOR(release), CLASS_DEFAULT_COUNTING, false, NULL},
    {SELECTOR(autorelease), CLASS_DEFAULT_COUNTING, false, NULL},
    {SELECTOR(retainCount), CLASS_DEFAULT_COUNTING, false, NULL},
    {SELECTOR(tryRetain), CLASS_DEFAULT_COUNTING, false, NULL},
    {SELECTOR(isDeallocating), CLASS_DEFAULT_COUNTING, false, NULL},
    {SELECTOR(allowsWeakReference), CLASS_DEFAULT_COUNTING, false, NULL},
    {SELECTOR(retainWeakReference), CLASS_DEFAULT_COUNTING, false, NULL},
};

#define MEMBERS_END (members + sizeof members / sizeof *members)

static IMP current_implementation(Class cls, const struct member *member)
{
    return method_find_implementation(member->is_class_method ? cls->metaclass : cls,
                                      member->selector);
}

void shortcuts_start(Class nsobject)
{
    for (struct member *member = members; member < MEMBERS_END; member++)
        member->original = current_implementation(nsobject, member);
}

bool shortcuts_depend_on(SEL selector)
{
    for (const struct member *member = members; member < MEMBERS_END; member++) {
        if (member->selector == selector)
            return true;
    }
    return false;
}

static void refresh_flags(Class cls, uint32_t considered)
{
    uint32_t flags = considered;
    for (const struct member *member = members; member < MEMBERS_END; member++) {
        if ((flags & member->flag) && current_implementation(cls, member) != member->original)
            flags &= ~member->flag;
    }
    class_change_flags(cls, considered, flags);
}

void shortcuts_refresh(Class cls)
{
    refresh_flags(cls, CLASS_DEFAULT_ALLOC | CLASS_DEFAULT_NEW | CLASS_DEFAULT_INIT |
                           CLASS_DEFAULT_DEALLOC | CLASS_DEFAULT_COUNTING);
    refresh_flags(cls->metaclass, CLASS_DEFAULT_COUNTING);
}
